package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.org/plexus/internal/param"
	"example.org/plexus/internal/text"
	"example.org/plexus/model"
	"example.org/plexus/model/catalog"
)

// Parse reads a TOML config from the text of the named file. Otherwise it is like [Read].
func Parse(file, source string, m model.Model) (*Config, error) {
	all, err := entries(file, source)
	if err != nil {
		return nil, err
	}
	c := &Config{Model: m, Settings: model.Settings{}, file: file, lines: map[string]int{}}
	// The format and the model decide what the other keys mean, so they come first.
	slices.SortStableFunc(all, func(a, b entry) int { return rank(a) - rank(b) })
	seen := map[string]int{}
	for _, e := range all {
		key := strings.Join(e.path, ".")
		if seen[key] > 0 {
			return nil, &Error{file, e.line, fmt.Errorf("%s is given already on line %d", key, seen[key])}
		}
		seen[key] = e.line
		if c.Model == nil && rank(e) > 1 {
			break
		}
		if err := c.add(e); err != nil {
			return nil, &Error{file, e.line, err}
		}
	}
	if c.Model == nil {
		return nil, &Error{File: file, Err: errors.New(`no model is named; start the file with a line such as model = "bondswitch"`)}
	}
	return c, c.wants(m)
}

func rank(e entry) int {
	switch strings.Join(e.path, ".") {
	case "format":
		return 0
	case "model":
		return 1
	}
	return 2
}

// keys lists what may stand above the first table.
func keys() []string {
	return []string{"format", "model", Preset, "seed", "replicates", "statistics", "view", "networks", "stages"}
}

func (c *Config) add(e entry) error {
	table := e.path[0]
	if len(e.path) == 1 {
		c.lines[table] = e.line
		return c.setKey(table, e.value)
	}
	if table != "parameters" && table != "grid" {
		return text.Unknown("table", table, []string{"parameters", "grid"})
	}
	name := e.path[1]
	p, err := model.Find(Parameters(c.Model), name)
	if err != nil {
		if name != Preset && slices.Contains(keys(), name) {
			return fmt.Errorf("%s belongs at the top of the file, above [%s]", name, table)
		}
		return errors.Unwrap(err)
	}
	if table == "grid" || !slices.ContainsFunc(c.Grid, func(a Axis) bool { return a.Name == name }) {
		c.lines[name] = e.line
	}
	if table == "grid" {
		err = c.addAxis(p, e)
	} else {
		err = c.addSetting(p, e)
	}
	if err != nil {
		return &model.ParameterError{Name: name, Err: err}
	}
	return nil
}

func (c *Config) addSetting(p model.Parameter, e entry) (err error) {
	if len(e.path) == 2 {
		c.Settings[p.Name], err = c.setting(p, e.value)
		return err
	}
	// A table such as target = {degree_variance = 0.4} is a list of NAME=VALUE.
	if p.Kind != model.KindList || e.isArray {
		return errors.New("give a value, not a table")
	}
	item := strings.ReplaceAll(e.path[2], "-", "_") + "=" + e.text
	c.Settings[p.Name] = strings.TrimPrefix(c.Settings[p.Name]+"\n"+item, "\n")
	return nil
}

func (c *Config) addAxis(p model.Parameter, e entry) error {
	if len(e.path) > 2 || len(e.list()) == 0 {
		return errors.New("give a list of the values to try, such as [1, 2, 4]")
	}
	axis := Axis{Name: p.Name}
	for _, item := range e.list() {
		value, err := c.setting(p, item)
		if err != nil {
			return err
		}
		axis.Values = append(axis.Values, value)
	}
	c.Grid = append(c.Grid, axis)
	return nil
}

// setting turns a value into the text that settings hold.
func (c *Config) setting(p model.Parameter, v value) (string, error) {
	beside := v.text
	if beside != "" && !filepath.IsAbs(beside) {
		beside = filepath.Join(filepath.Dir(c.file), beside)
	}
	switch {
	case p.Kind == model.KindLines && beside != "":
		return param.ReadLines(beside)
	case p.Kind == model.KindNetwork && beside != "":
		return beside, nil
	case p.IsList():
		items, err := v.texts()
		return strings.Join(items, "\n"), err
	}
	return v.scalar()
}

func (c *Config) setKey(key string, v value) (err error) {
	if key == "statistics" {
		c.Statistics, err = v.texts()
		return err
	}
	if !slices.Contains(keys(), key) {
		if _, err := model.Find(c.Model.Parameters(), key); err == nil {
			return fmt.Errorf("%s belongs under a line that says [parameters]", key)
		}
		return text.Unknown("key", key, keys())
	}
	if v.isArray {
		return fmt.Errorf("%s takes one value, not a list", key)
	}
	switch key {
	case "format":
		var n int
		if err = model.Integer(&n, key, 1, 1e9, "").Set(v.text); n > format {
			return fmt.Errorf("the file has format %d, from a newer plexus; this one reads up to %d", n, format)
		}
	case "model":
		c.Model, err = catalog.Find(v.text)
		return err
	case Preset:
		c.Settings[Preset] = v.text
	case "seed":
		c.Seed = new(uint64)
		*c.Seed, err = model.ParseSeed(v.text)
	case "replicates":
		err = model.Integer(&c.Replicates, key, 1, 1e9, "").Set(v.text)
	case "stages":
		err = model.Integer(&c.Stages, key, 0, 1e4, "").Set(v.text)
	case "networks":
		err = model.Bool(&c.Networks, key, "").Set(v.text)
	case "view":
		c.View = strings.ToLower(v.text)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	return nil
}
