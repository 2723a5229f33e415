package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.org/plexus/config"
	"example.org/plexus/internal/param"
	"example.org/plexus/internal/table"
	"example.org/plexus/model"
)

// A parameterFlag is the flag of one of a model's parameters. It only collects
// text: the model parses and checks it.
type parameterFlag struct {
	model.Parameter
	given []string
}

type parameterFlags []*parameterFlag

func addParameterFlags(cmd *cobra.Command, m model.Model) parameterFlags {
	var flags parameterFlags
	for _, p := range config.Parameters(m) {
		f := &parameterFlag{Parameter: p}
		flags = append(flags, f)
		flag := cmd.Flags().VarPF(f, p.Name, "", f.usage())
		if p.Kind == model.KindBool {
			flag.NoOptDefVal = "true"
		} else if !f.namesFile() {
			completeFrom(cmd, p.Name, p.Choices...)
		}
	}
	return flags
}

func (f *parameterFlag) Set(value string) error {
	if !f.repeats() {
		f.given = nil
	}
	f.given = append(f.given, value)
	return nil
}

func (f *parameterFlag) String() string { return "" }

// Type names the flag's argument in the help.
func (f *parameterFlag) Type() string {
	switch {
	case f.Kind == model.KindBool:
		return "bool"
	case f.Kind == model.KindInteger:
		return "N"
	case f.Kind == model.KindProbability:
		return "P"
	case f.Kind == model.KindReal:
		return "X"
	case f.Kind == model.KindChoice:
		return "NAME"
	case f.Kind == model.KindWords:
		return "WORD"
	case f.namesFile():
		return "FILE"
	}
	return "TEXT"
}

func (f *parameterFlag) repeats() bool { return f.IsList() && !f.namesFile() }

func (f *parameterFlag) namesFile() bool {
	return f.Kind == model.KindLines || f.Kind == model.KindNetwork
}

func (f *parameterFlag) usage() string {
	usage := f.Help
	if slices.ContainsFunc(f.Choices, func(choice string) bool { return !strings.Contains(f.Help, choice) }) {
		usage += ": " + strings.Join(f.Choices, ", ")
	}
	if f.repeats() {
		usage += "; may be repeated"
	}
	switch value := f.Value(); {
	case value != "" && value != "false":
		usage += fmt.Sprintf(" (default %s)", strings.ReplaceAll(value, "\n", ", "))
	case f.Derived != "":
		usage += fmt.Sprintf(" (default %s)", f.Derived)
	}
	return usage
}

// settings returns the flags that were given, and the files read to find their values.
func (flags parameterFlags) settings() (settings model.Settings, files []string, err error) {
	settings = model.Settings{}
	for _, f := range flags {
		if f.given == nil {
			continue
		}
		value := strings.Join(f.given, "\n")
		if f.Kind == model.KindLines && value != "" {
			files = append(files, value)
			if value, err = param.ReadLines(value); err != nil {
				return nil, nil, fmt.Errorf("--%s: %w", f.Name, err)
			}
		}
		settings[f.Name] = value
	}
	return settings, files, nil
}

// modelHelp describes a model and its presets.
func modelHelp(info model.Info) string {
	help := info.Help
	if info.Cite != "" {
		help += "\n\n" + info.Cite
	}
	if info.Presets == nil {
		return help
	}
	var presets table.Table
	for _, p := range info.Presets {
		presets.Rows = append(presets.Rows, []string{p.Name, p.Help})
	}
	var b strings.Builder
	presets.WriteText(&b)
	return help + "\n\nPresets:\n" + indent(b.String())
}

// indent sets each line in by two spaces, as cobra's help does.
func indent(lines string) string {
	var indented []string
	for line := range strings.Lines(lines) {
		indented = append(indented, "  "+strings.TrimSpace(line))
	}
	return strings.Join(indented, "\n")
}
