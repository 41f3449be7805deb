# The .deb and .rpm packages. .ci/package sets the variables.
name: heist
arch: ${PACKAGE_ARCH}
version: ${PACKAGE_VERSION}
version_schema: none
section: games
maintainer: heist maintainers
description: |
  Shell that plays heist games and saves them in SQLite
  It has a daily seven-night planning puzzle, graded against perfect play,
  and three smaller console games.
suggests: [less]
rpm:
  buildhost: localhost # the default is the host's name, which is not reproducible
contents:
  - { expand: true, src: "${PACKAGE_CONTENTS}/heist", dst: /usr/bin/heist }
  - { expand: true, src: "${PACKAGE_CONTENTS}/heist.6.gz", dst: /usr/share/man/man6/heist.6.gz }
  - { expand: true, src: "${PACKAGE_CONTENTS}/copyright", dst: /usr/share/doc/heist/copyright }
  - { type: dir, dst: /usr/share/doc/heist, packager: rpm } # so that removal deletes it
  - expand: true
    src: ${PACKAGE_CONTENTS}/completions/heist.bash
    dst: /usr/share/bash-completion/completions/heist
  - expand: true
    src: ${PACKAGE_CONTENTS}/completions/heist.fish
    dst: /usr/share/fish/vendor_completions.d/heist.fish
  - expand: true
    src: ${PACKAGE_CONTENTS}/completions/heist.zsh
    dst: /usr/share/zsh/vendor-completions/_heist
    packager: deb
  - expand: true
    src: ${PACKAGE_CONTENTS}/completions/heist.zsh
    dst: /usr/share/zsh/site-functions/_heist
    packager: rpm
