package funcs

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// A relative path starts from the working directory, which in a test is the folder of its package.

func abspath(name string) (string, error) {
	name, err := filepath.Abs(name)
	return filepath.ToSlash(name), err
}

func pathexpand(name string) (string, error) {
	rest, fromHome := strings.CutPrefix(name, "~")
	if !fromHome {
		return name, nil
	}
	if rest != "" && !os.IsPathSeparator(rest[0]) {
		return "", errors.New("~ stands only for your own home directory")
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, rest), err
}

var fileName = function.Parameter{Name: "path", Type: cty.String, AllowMarked: true}

// read returns the contents of a file. An error names it unless the name has a mark.
func read(name cty.Value, convert conversion) (cty.Value, error) {
	plain, marks := name.Unmark()
	expanded, err := pathexpand(plain.AsString())
	if err != nil {
		return cty.NilVal, err
	}
	contents, err := os.ReadFile(expanded)
	if failure := new(fs.PathError); errors.As(err, &failure) {
		if name.IsMarked() {
			failure.Path = "(sensitive value)"
		}
		return cty.NilVal, function.NewArgErrorf(0, "%v. A relative path starts from the folder of the test", failure)
	}
	s, err := convert(string(contents))
	return cty.StringVal(s).WithMarks(marks), err
}

func ofFile(convert conversion) function.Function {
	return define(cty.String, []function.Parameter{fileName}, nil, func(args []cty.Value) (cty.Value, error) {
		return read(args[0], convert)
	})
}

var fileexists = define(cty.Bool, taking(cty.String), nil, func(args []cty.Value) (cty.Value, error) {
	name, err := pathexpand(args[0].AsString())
	if err != nil {
		return cty.NilVal, err
	}
	switch info, err := os.Stat(filepath.Clean(name)); {
	case errors.Is(err, fs.ErrNotExist):
		return cty.False, nil
	case err != nil:
		return cty.NilVal, errors.Unwrap(err) // without the name
	case !info.Mode().IsRegular():
		return cty.NilVal, errors.New("the path names a folder or a device, not a file")
	default:
		return cty.True, nil
	}
})

var fileset = define(cty.Set(cty.String), taking(cty.String, cty.String), nil, func(args []cty.Value) (cty.Value, error) {
	root, found := args[0].AsString(), cty.NewValueSet(cty.String)
	for _, pattern := range alternatives(args[1].AsString()) {
		names, err := glob(root, ".", strings.Split(path.Clean(pattern), "/"))
		if err != nil {
			return cty.NilVal, fmt.Errorf("the pattern is invalid: %w", err)
		}
		for _, name := range names {
			found.Add(cty.StringVal(name))
		}
	}
	return cty.SetValFromValueSet(found), nil
})

var innermostBraces = regexp.MustCompile(`^(.*)\{([^{}]*)\}(.*)$`)

// alternatives spells out braces: *.{a,b} is *.a and *.b.
func alternatives(pattern string) []string {
	parts := innermostBraces.FindStringSubmatch(pattern)
	if parts == nil {
		return []string{pattern}
	}
	var all []string
	for choice := range strings.SplitSeq(parts[2], ",") {
		all = append(all, alternatives(parts[1]+choice+parts[3])...)
	}
	return all
}

// glob returns the files that the steps of a pattern lead to from root/at. The step ** stands for any number of folders.
func glob(root, at string, steps []string) ([]string, error) {
	here := filepath.Join(root, at)
	if len(steps) == 0 {
		if info, err := os.Stat(here); err == nil && info.Mode().IsRegular() {
			return []string{at}, nil
		}
		return nil, nil
	}
	step, rest := steps[0], steps[1:]
	var found []string
	if step == "**" || step == ".." || step == "" {
		var err error
		if found, err = glob(root, path.Join(at, strings.Trim(step, "*")), rest); err != nil || step != "**" {
			return found, err
		}
		rest = steps
	}
	entries, _ := os.ReadDir(here) // What is no folder has no entries.
	for _, entry := range entries {
		matches, err := path.Match(step, entry.Name())
		var more []string
		if matches {
			more, err = glob(root, path.Join(at, entry.Name()), rest)
		}
		if err != nil {
			return nil, err
		}
		found = append(found, more...)
	}
	return found, nil
}
