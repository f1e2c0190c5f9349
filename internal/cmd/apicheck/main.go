// Apicheck fails if a module's exported API has changed in a way that could break a program.
//
//	apicheck MODULE RECORD         compares the module in that folder with the record
//	apicheck -write MODULE RECORD  records the module's API, when it is released
//
// The rules are those of golang.org/x/exp/cmd/apidiff, whose library this runs. That command
// takes a type of an internal package for someone else's, and so misses a change to one that a
// public alias or signature hands out. This one compares those too.
//
// It is a module of its own, so that no provider inherits its requirements.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"strings"
)

func main() {
	log.SetFlags(0)
	write := flag.Bool("write", false, "record the API, and check nothing")
	if flag.Parse(); flag.NArg() != 2 {
		log.Fatal("usage: apicheck [-write] MODULE RECORD")
	}
	run := check
	if *write {
		run = record
	}
	if err := run(flag.Arg(0), flag.Arg(1)); err != nil {
		log.Fatal(err)
	}
}

func record(module, file string) error {
	current, err := load(module)
	if err != nil {
		return err
	}
	data, err := current.marshal()
	if err != nil {
		return err
	}
	return os.WriteFile(file, data, 0o644)
}

func check(module, file string) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	released, err := unmarshal(data)
	if err != nil {
		return fmt.Errorf("reading %s: %w", file, err)
	}
	current, err := load(module)
	if err != nil {
		return err
	}
	if broken := breaks(released, current); len(broken) > 0 {
		return fmt.Errorf("these changes break programs that use the released API. Undo them, and add a new name instead:\n\t%s", strings.Join(broken, "\n\t"))
	}
	return nil
}
