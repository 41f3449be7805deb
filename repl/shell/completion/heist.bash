# Completes heist in bash. Load it with: source <(heist completion bash)
_heist() {
	# COMP_WORDS is also split at characters such as = : and @, so the line is tokenized again here. Variables are
	# expanded; a command substitution stays as text.
	local line=${COMP_LINE:0:COMP_POINT} args=() word= quote= in_word= is_redirection= has_variable= kept= i c
	local replaced_start=$((${#line} - ${#2})) variable_pattern='^\$(([A-Za-z_][A-Za-z0-9_]*)|\{([A-Za-z_][A-Za-z0-9_]*)\})'
	for ((i = 0; i < ${#line}; i++)); do
		c=${line:i:1}
		((i == replaced_start)) && kept=$word
		if [[ $c == "$quote" ]]; then
			quote=
		elif [[ $c == \\ && $quote != \' ]]; then
			word+=${line:(++i):1} in_word=1
		elif [[ $c == \$ && $quote != \' ]]; then
			if [[ ${line:i} =~ $variable_pattern ]]; then
				c=${BASH_REMATCH[2]}${BASH_REMATCH[3]}
				c=${!c-}
				((i += ${#BASH_REMATCH[0]} - 1))
			fi
			word+=$c in_word=1 has_variable=1
		elif [[ -z $quote && $c == [\"\'] ]]; then
			quote=$c in_word=1
		elif [[ -z $quote && $c == [[:space:]\<\>] ]]; then
			# Neither a redirection's target nor its file descriptor is an argument.
			[[ $c == [\<\>] && $word == [0-9\&] ]] && in_word=
			[[ $in_word && -z $is_redirection ]] && args+=("$word")
			[[ $in_word ]] && is_redirection=
			[[ $c == [\<\>] ]] && is_redirection=1
			word= in_word= has_variable=
		else
			word+=$c in_word=1
		fi
	done
	COMPREPLY=()
	if [[ $is_redirection || $has_variable ]]; then
		compopt -o default -o bashdefault
		return 0
	fi

	# Bash replaces only $2, so kept, the part of the word before it, is removed from each value.
	[[ -z $2 ]] && kept=$word
	local value common_prefix
	while IFS= read -r value; do
		[[ ${value,,} == "${kept,,}"* ]] || continue
		common_prefix=${common_prefix-$value}
		while [[ $value != "$common_prefix"* ]]; do common_prefix=${common_prefix%?}; done
		value=${value:${#kept}}
		if [[ $quote == \" ]]; then
			for c in \\ \" \$ \`; do value=${value//"$c"/\\$c}; done
		elif [[ $quote ]]; then
			value=${value//\'/\'\\\'\'}
		elif [[ $value == "~/"?* ]]; then
			printf -v value '~/%q' "${value:2}"
		elif [[ $value && $value != "~/" ]]; then
			printf -v value %q "$value"
		fi
		COMPREPLY+=("$value")
	done < <("${args[0]/#\~\//"$HOME"/}" --complete-words "${args[@]:1}" "$word" 2>/dev/null </dev/null)
	[[ ${COMPREPLY[0]-} == */ ]] && compopt -o nospace 2>/dev/null
	# Bash replaces the word with the values' common prefix, even if they matched at a later word. This empties it.
	[[ ${#COMPREPLY[@]} -gt 1 && ${common_prefix,,} != *"${word,,}"* ]] && COMPREPLY+=(" ")
	return 0
}
complete -F _heist heist
