# Completes heist in fish. Load it with: heist completion fish | source

# Prints its argument with a leading ~/ and each defined $NAME expanded. A command substitution stays as text.
function __heist_expand_word
	set -l _parts (string split -- '$' $argv[1])
	string match --quiet -- '~/*' $_parts[1]; and set _parts[1] $HOME(string sub --start 2 -- $_parts[1])
	set -l _result $_parts[1]
	for _part in $_parts[2..]
		set -l _name (string match --regex -- '^\w+' $_part)
		if test -n "$_name"; and set --query $_name
			set _result "$_result$$_name"(string replace -- $_name '' $_part)
		else
			set _result "$_result\$$_part"
		end
	end
	printf '%s\n' $_result
end

function __heist_list_candidates
	set -l arguments
	set -l is_redirection
	set -l current (commandline --current-token --cut-at-cursor)
	set -l line (commandline --current-process --cut-at-cursor | string collect)
	string sub --length (math (string length -- "$line") - (string length -- "$current")) -- $line |
		read --null --local --tokenize --list words
	for word in $words
		# Neither a redirection nor an assignment before the command is an argument. Fish applies the latter itself.
		if set --query is_redirection[1]
			set is_redirection
		else if string match --quiet --regex -- '^[0-9&]?[<>]+[&?]?$' $word
			set is_redirection true
		else if test $word = \n
			continue
		else if set --query arguments[1]; or not string match --quiet --regex -- '^\w+=' $word
			set --append arguments (__heist_expand_word $word)
		end
	end
	set -l word (string unescape -- "$current")
	command $arguments[1] --complete-words $arguments[2..] "$word" 2>/dev/null </dev/null
end
complete --command heist --no-files --keep-order --arguments '(__heist_list_candidates)'
complete --command heist --force-files --condition 'string match --quiet -- "\$*" (commandline --current-token)'
