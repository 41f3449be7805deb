#compdef heist
# Completes heist in zsh. Load it, after compinit, with: source <(heist completion zsh)

# Sets REPLY to the word $1 with quotes removed, and ~, $NAME and ${NAME} expanded. A word that could run code or
# assign a variable is only unquoted.
_heist_expand_word() {
	if [[ ${1//\$\{[[:IDENT:]]##\}/} == *([\`\(\[]|\$\{)* ]]; then
		REPLY=${(Q)1}
	else
		eval "REPLY=$1"
	fi
}

_heist() {
	local REPLY value is_leading=1
	local -a assignments arguments values
	if [[ $PREFIX == \$* && $compstate[quote] != \' ]]; then
		_files
		return
	fi
	# $words omits the assignments before the command.
	for value in ${(z)LBUFFER}; do
		if [[ $value == (\;|\&|\&\&|\||\|\||\|\&|\(|\{) ]]; then
			assignments=() is_leading=1
		elif [[ -n $is_leading && $value == [[:IDENT:]]##=* ]]; then
			_heist_expand_word "${value#*=}"
			assignments+=("${value%%=*}=$REPLY")
		else
			is_leading=
		fi
	done
	for value in "${(@)words[1,CURRENT-1]}"; do
		_heist_expand_word "$value"
		arguments+=("$REPLY")
	done
	values=(${(f)"$(
		(( $#assignments )) && export "${(@)assignments}"
		$arguments[1] --complete-words "${(@)arguments[2,-1]}" "${(Q)PREFIX}" 2>/dev/null </dev/null
	)"})
	# With -U zsh accepts values that match at a later word, but erases the word if they have no common prefix.
	(( $#values > 1 )) && [[ -n ${values:#${(Q)PREFIX}*} ]] && compstate[insert]=automenu
	for value in $values; do
		if [[ $value == '~/'* ]]; then
			compadd -U -P '~/' ${${(M)value:#*/}:+-S} ${${(M)value:#*/}:+''} -- "${value#'~/'}"
		elif [[ $value == */ ]]; then
			compadd -U -S '' -- "$value"
		else
			compadd -U -- "$value"
		fi
	done
}
if [[ $funcstack[1] == _heist ]]; then _heist "$@"; else compdef _heist heist; fi
