package shape

import "github.com/zclconf/go-cty/cty"

type mark string

// Sensitive is the go-cty mark of a value that must not be shown.
const Sensitive mark = "sensitive"

// Mark marks v where the schema calls it sensitive, and at the extra paths.
// A set is marked as a whole if anything in it is.
func (o *Object) Mark(v cty.Value, extra []cty.Path) cty.Value {
	return MarkPaths(v, append(o.Paths(v, false, func(f *Field) bool { return f.Sensitive }), extra...))
}

// Conceal is [Object.Mark] for a value that is about to be shown: it also hides write-only values.
func (o *Object) Conceal(v cty.Value, extra []cty.Path) cty.Value {
	return o.Mark(v, append(o.Paths(v, true, IsWriteOnly), extra...))
}

// MarkPaths marks v as sensitive at each path.
func MarkPaths(v cty.Value, paths []cty.Path) cty.Value {
	if len(paths) == 0 {
		return v
	}
	marks := make([]cty.PathValueMarks, len(paths))
	for i, path := range paths {
		marks[i] = cty.PathValueMarks{Path: path, Marks: cty.NewValueMarks(Sensitive)}
	}
	return v.MarkWithPaths(marks)
}

// Unmark splits v into a plain value and the paths at which it was sensitive.
func Unmark(v cty.Value) (cty.Value, []cty.Path) {
	plain, marks := v.UnmarkDeepWithPaths()
	var paths []cty.Path
	for _, m := range marks {
		paths = append(paths, m.Path)
	}
	return plain, paths
}
