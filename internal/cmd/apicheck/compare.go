package main

import (
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/exp/apidiff"
)

// subject finds the name that a message of apidiff is about, as Data in "(*Data).Get: removed".
var subject = regexp.MustCompile(`\w+`)

// breaks describes each incompatible change to a public package, or to an internal type that one exposes.
func breaks(released, current api) (messages []string) {
	compare := func(old *types.Package, counts func(name string) bool) {
		now := current.byPath[old.Path()]
		if now == nil {
			messages = append(messages, old.Path()+": removed")
			return
		}
		for _, change := range apidiff.Changes(old, now).Changes {
			if !change.Compatible && counts(subject.FindString(change.Message)) {
				messages = append(messages, old.Path()+": "+change.Message)
			}
		}
	}

	exposed := exposure{}
	for _, p := range released.public {
		compare(p, func(string) bool { return true })
		for _, name := range p.Scope().Names() {
			exposed.object(p.Scope().Lookup(name))
		}
	}
	internal := map[*types.Package]bool{}
	for name := range exposed {
		if p := name.Pkg(); p != nil && within(p.Path(), "internal") { // error has no package
			internal[p] = true
		}
	}
	for p := range internal {
		compare(p, func(name string) bool { return exposed[p.Scope().Lookup(name)] })
	}
	slices.Sort(messages)
	return messages
}

// exposure is the named types that a program can get at by exported names alone.
type exposure map[types.Object]bool

func (e exposure) object(o types.Object) {
	if o.Exported() {
		e.visit(o.Type())
	}
}

func (e exposure) visit(t types.Type) {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		for argument := range t.TypeArgs().Types() {
			e.visit(argument)
		}
		if !e[t.Obj()] {
			e[t.Obj()] = true
			e.visit(t.Origin().Underlying())
			for method := range types.NewMethodSet(types.NewPointer(t.Origin())).Methods() {
				e.object(method.Obj())
			}
		}
	case *types.Struct:
		for field := range t.Fields() {
			if e.object(field); field.Embedded() {
				e.visit(field.Type().Underlying()) // its fields are promoted
			}
		}
	case *types.Interface:
		for method := range t.Methods() {
			e.object(method)
		}
	case *types.Signature:
		for parameter := range t.TypeParams().TypeParams() {
			e.visit(parameter.Constraint())
		}
		e.visit(t.Params())
		e.visit(t.Results())
	case *types.Tuple:
		for v := range t.Variables() {
			e.visit(v.Type())
		}
	case *types.Map:
		e.visit(t.Key())
		e.visit(t.Elem())
	case interface{ Elem() types.Type }: // a pointer, slice, array or channel
		e.visit(t.Elem())
	}
}
