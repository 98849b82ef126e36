package main

import (
	"fmt"
	"strings"

	"github.com/kballard/go-shellquote"
)

// bashScript works in the bash 3.2 of macOS too. Bash makes a word of the "=" in
// --flag=value, and completes file names where there are no other choices.
const bashScript = `_gridmill() {
	local word=${COMP_WORDS[COMP_CWORD]} flag=${COMP_WORDS[COMP_CWORD-1]} choices= before=
	if [[ $word == = ]]; then
		word=
	elif [[ $flag == = ]]; then
		flag=${COMP_WORDS[COMP_CWORD-2]}
	fi
	if ((COMP_CWORD == 1)); then
		choices='%s'
	elif [[ $word == -* ]]; then
		case ${COMP_WORDS[1]} in
%s		esac
	else
		case "${COMP_WORDS[1]} $flag" in
%s		esac
	fi
	COMPREPLY=($(compgen -P "$before" -W "$choices" -- "${word#"$before"}"))
}
complete -o default -F _gridmill gridmill
`

func bashCompletion(commands []commandWords) string {
	var names []string
	var flagCases, valueCases strings.Builder
	for _, c := range commands {
		var flags []string
		for _, f := range c.flags {
			flags = append(flags, "--"+f.long)
			if f.values == nil {
				continue
			}
			fmt.Fprintf(&valueCases, "\t\t'%s --%s') choices='%s'",
				c.name, f.long, strings.Join(f.values, " "))
			if f.list {
				valueCases.WriteString(` before=${word%"${word##*,}"}`)
			}
			valueCases.WriteString(" ;;\n")
		}
		if c.arguments != nil {
			fmt.Fprintf(&valueCases, "\t\t'%s %[1]s') choices='%s' ;;\n",
				c.name, strings.Join(c.arguments, " "))
		}
		names = append(names, c.name)
		fmt.Fprintf(&flagCases, "\t\t%s) choices='%s' ;;\n", c.name, strings.Join(flags, " "))
	}
	return fmt.Sprintf(bashScript, strings.Join(names, " "), &flagCases, &valueCases)
}

// zshScript may be evaluated, or found in $fpath. There it is the body of
// _gridmill at the first Tab, so it must also do the completing.
const zshScript = `#compdef gridmill
_gridmill() {
	local -a commands=(
%s	)
	if ((CURRENT == 2)); then
		_describe command commands
		return
	fi
	shift words
	((CURRENT--))
	case $words[1] in
%s	esac
}
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then
	_gridmill "$@"
else
	compdef _gridmill gridmill
fi
`

var zshHelpEscapes = strings.NewReplacer("`", "", `\`, `\\`, "[", `\[`, "]", `\]`, ":", `\:`)

func zshCompletion(commands []commandWords) string {
	var names, cases strings.Builder
	for _, c := range commands {
		fmt.Fprintf(&names, "\t\t%s\n", shellquote.Join(c.name+":"+c.help))
		fmt.Fprintf(&cases, "\t%s) _arguments -S \\\n", c.name)
		for _, f := range c.flags {
			for _, name := range f.spellings() {
				fmt.Fprintf(&cases, "\t\t%s \\\n", shellquote.Join(f.zshSpec(name)))
			}
		}
		rest := "*:file:_files"
		if c.arguments != nil {
			rest = "1:name:(" + strings.Join(c.arguments, " ") + ")"
		}
		fmt.Fprintf(&cases, "\t\t'%s' ;;\n", rest)
	}
	return fmt.Sprintf(zshScript, &names, &cases)
}

// zshSpec describes a flag to _arguments. The star lets it be given again.
func (f *flagWords) zshSpec(name string) string {
	help := "[" + zshHelpEscapes.Replace(f.help) + "]"
	values := strings.Join(f.values, " ")
	action := " "
	switch {
	case !f.takesValue:
		return name + help
	case f.list:
		action = "_sequence compadd - " + values
	case f.values != nil:
		action = "(" + values + ")"
	case f.takesFile:
		action = "_files"
	}
	return "*" + name + "=" + help + ":value:" + action
}

const fishFunctions = `function __gridmill_in
	set -l words (commandline -opc)
	test "$words[2]" = "$argv[1]"
end
function __gridmill_list
	set -l before (commandline -ct | string replace -ra '^--[^=]*=|[^,]*$' '')
	printf '%s\n' "$before"$argv
end
`

var fishEscapes = strings.NewReplacer("`", "", `\`, `\\`, `'`, `\'`)

func fishCompletion(commands []commandWords) string {
	var script strings.Builder
	script.WriteString(fishFunctions)
	for _, c := range commands {
		fmt.Fprintf(&script, "complete -c gridmill -n __gridmill_in -f -a %s -d '%s'\n",
			c.name, fishEscapes.Replace(c.help))
		start := fmt.Sprintf("complete -c gridmill -n '__gridmill_in %s'", c.name)
		if c.arguments != nil {
			fmt.Fprintf(&script, "%s -f -a '%s'\n", start, strings.Join(c.arguments, " "))
		}
		for _, f := range c.flags {
			fmt.Fprintf(&script, "%s%s -d '%s'\n", start, f.fishOptions(), fishEscapes.Replace(f.help))
		}
	}
	return script.String()
}

func (f *flagWords) fishOptions() string {
	options := " -l " + f.long
	if f.short != "" {
		options += " -s " + f.short
	}
	switch values := strings.Join(f.values, " "); {
	case f.list:
		return options + " -x -a '(__gridmill_list " + values + ")'"
	case f.values != nil:
		return options + " -x -a '" + values + "'"
	case f.takesFile:
		return options + " -r -F"
	case f.takesValue:
		return options + " -x"
	}
	return options
}
