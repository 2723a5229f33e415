package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.org/plexus/internal/text"
)

// A usageError is a mistake in the command line. It ends the command with status 2.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// arguments wants from least to most arguments, or any number if most is
// negative. what describes them, as in "a network file".
func arguments(least, most int, what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return usagef("%s needs %s; see %s --help", cmd.Name(), what, cmd.CommandPath())
		case most >= 0 && len(args) > most:
			return usagef("%s takes %s, so %q is one argument too many", cmd.Name(), what, args[most])
		}
		return nil
	}
}

// expandWildcards puts the matching files in place of each pattern such as *.tif,
// which the shells of Windows leave to the program. There, brackets are plain text.
func expandWildcards(args []string) (expanded []string) {
	for _, arg := range args {
		var files []string
		if strings.ContainsAny(arg, "*?") {
			files, _ = filepath.Glob(strings.ReplaceAll(arg, "[", "[[]"))
		}
		if files == nil {
			files = []string{arg}
		}
		expanded = append(expanded, files...)
	}
	return expanded
}

// unknownSubcommand refuses any argument, as a misspelt subcommand.
func unknownSubcommand(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return nil
		}
		var names []string
		for _, sub := range cmd.Commands() {
			if !sub.Hidden {
				names = append(names, sub.Name())
			}
		}
		return usageError{text.Unknown(what, args[0], names)}
	}
}

// flagError adds a suggestion to the error for an unknown flag.
func flagError(cmd *cobra.Command, err error) error {
	if cmd.HasSubCommands() { // the flag may be right, and the subcommand before it misspelt
		if err := cmd.ValidateArgs(cmd.Flags().Args()); err != nil {
			return err
		}
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
		if near := text.Nearest(unknown.GetSpecifiedName(), names); near != "" && unknown.GetSpecifiedShortnames() == "" {
			return usagef("%w; did you mean --%s?", err, near)
		}
	}
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		if kind := valueName(bad.GetFlag()); kind != "" {
			return usagef("--%s: %q is not a valid %s", bad.GetFlag().Name, bad.GetValue(), kind)
		}
		return usagef("--%s: %w", bad.GetFlag().Name, bad.Unwrap())
	}
	return usagef("%w; see %s --help", err, cmd.CommandPath())
}

// valueName says what a flag takes, or nothing if the flag words its own errors.
func valueName(f *pflag.Flag) string {
	switch f.Value.(type) {
	case *parameterFlag, *seedFlag:
		return ""
	}
	return map[string]string{"bool": "switch; write true or false", "float64": "number", "int": "whole number"}[f.Value.Type()]
}

// plainSwitches makes a usage function list each switch as --name, where pflag would add [=true|false].
func plainSwitches(usage func(*cobra.Command) error) func(*cobra.Command) error {
	return func(cmd *cobra.Command) error {
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if f.Value.Type() == "bool" {
				f.Value = struct{ pflag.Value }{f.Value} // which hides IsBoolFlag
			}
		})
		return usage(cmd)
	}
}

// completeFrom makes the shell offer a flag's choices.
func completeFrom(cmd *cobra.Command, flag string, choices ...string) {
	cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}
