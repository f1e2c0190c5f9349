package main

import (
	"fmt"
	"go/types"
)

// Schema tools and providers' tests know a stock hook by what %T prints for it, such as
// stringplanmodifier.requiresReplaceIfModifier. So each gets a wrapper under that name.
const (
	replaceType = "requiresReplaceIfModifier"
	stateType   = "useStateForUnknownModifier"
	nonNullType = "useNonNullStateForUnknown"
)

func stockModifiers(f *file, kind string) {
	for _, m := range []struct{ name, wrapper string }{
		{"RequiresReplace", replaceType}, {"RequiresReplaceIfConfigured", replaceType},
		{"UseStateForUnknown", stateType}, {"UseNonNullStateForUnknown", nonNullType},
	} {
		f.declare(m.name, m.name, "func %[1]s() native.%s { return %s{native.%[1]s()} }", m.name, kind, m.wrapper)
	}
	f.forward(f.native.Scope().Lookup("RequiresReplaceIfFuncResponse"))
	f.declare("RequiresReplaceIfFunc", "RequiresReplaceIfFunc",
		"type RequiresReplaceIfFunc = native.RequiresReplaceIfFunc[%s.%s]", f.use(module+"/types", "types"), kind)
	f.declare("RequiresReplaceIf", "RequiresReplaceIf",
		"func RequiresReplaceIf(f RequiresReplaceIfFunc, description, markdownDescription string) native.%s {\n"+
			"return %s{native.RequiresReplaceIf(f, description, markdownDescription)}\n}", kind, replaceType)

	for _, wrapper := range []string{replaceType, stateType, nonNullType} {
		f.wrapper(wrapper, kind)
		fmt.Fprintf(&f.body, "// StockModifier returns what is wrapped, for the framework's checks.\n"+
			"func (m %s) StockModifier() any { return m.%s }\n\n", wrapper, kind)
	}
}

func staticDefault(f *file, kind string) {
	name, native := "Static"+kind, "Static"+kind
	switch kind {
	case "Number":
		name, native = "StaticBigFloat", "StaticBigFloat"
	case "Dynamic", "List", "Map", "Object", "Set":
		name = "StaticValue"
	}
	fn, ok := f.native.Scope().Lookup(native).(*types.Func)
	if !ok {
		f.err = fmt.Errorf("%s has no function %s", f.native.Path(), native)
		return
	}
	wrapper := "s" + name[1:] + "Default"
	f.declare(name, native, "func %s(v %s) native.%s { return %s{native.%s(v)} }",
		name, f.spell(fn.Signature().Params().At(0).Type()), kind, wrapper, native)
	f.wrapper(wrapper, kind)
}

// wrapper declares a type that embeds the native interface of the kind.
func (f *file) wrapper(name, kind string) {
	fmt.Fprintf(&f.body, "// %[1]s is the name by which tools know the hook.\ntype %[1]s struct{ native.%s }\n\n", name, kind)
}
