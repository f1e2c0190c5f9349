package derive

import (
	"reflect"
	"slices"

	"github.com/isoform-tf/isoform/internal/bind"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
)

// Struct returns the struct that c is, points to or holds as an ObjectOf, or else nil.
func Struct(c *bind.Codec) *bind.Codec {
	for c.Form == bind.Pointer || c.Form == bind.Boxed && c.Holds == tfvalue.Object {
		c = c.Elem
	}
	if c.Form != bind.Struct || tree.SelfDescribed(c) {
		return nil
	}
	return c
}

// CheckShape reports the faults of a model that no schema could make up for.
// Without them the model is finite, which every other walk relies on.
func CheckShape(model *bind.Codec, faults *Faults) {
	checkShape(model, bind.TypeName(model.Type), nil, faults)
}

func checkShape(c *bind.Codec, label string, within []*bind.Codec, faults *Faults) {
	switch {
	case tree.SelfDescribed(c):
	case slices.Contains(within, c):
		faults.Add(label, "makes the model recursive, as it leads back to %s. Terraform has no recursive types: "+
			"declare a struct for each level, or use types.Dynamic.", bind.TypeName(c.Type))
	case c.Err != nil:
		// A stray tag is the likely cause, of which c.Err sees only the effect.
		var strays Faults
		if strayTags(c.Type, nil, &strays); !strays.HasError() {
			strays.Add(bind.TypeName(c.Type), "cannot be a model: %v.", c.Err)
		}
		faults.Append(strays.Diagnostics...)
	case c.Elem != nil:
		checkShape(c.Elem, label, append(within, c), faults)
	case c.Form == bind.Struct:
		strayTags(c.Type, nil, faults)
		for _, f := range c.Fields {
			checkShape(f.Codec, f.Label, append(within, c), faults)
		}
	}
}

// strayTags reports tags on the fields of t that are not attributes.
func strayTags(t reflect.Type, within []reflect.Type, faults *Faults) {
	if slices.Contains(within, t) {
		return
	}
	for i := range t.NumField() {
		f := t.Field(i)
		label, name := bind.TypeName(t)+"."+f.Name, f.Tag.Get("tfsdk")
		switch embedded := bind.EmbeddedStruct(f); {
		case name == "-":
		case hidesName(f.Tag):
			faults.Add(label, `has a tfsdk tag that Go cannot read. Put it first, and write it exactly as tfsdk:"name", in lower case with straight quotes and no spaces.`)
		case embedded != nil && hasTags(f.Tag):
			faults.Add(label, "is embedded, so it has no attribute that its tags could describe. Tag the fields inside it.")
		case embedded != nil:
			strayTags(embedded, append(within, t), faults)
		case !f.IsExported() && (name != "" || hasTags(f.Tag)):
			faults.Add(label, "has tags, but is not exported. Begin its name with a capital letter.")
		}
	}
}

// LostTags reports the tags within c, the type of a plain attribute, which has no
// attributes inside to carry them. All parts of a plain object are required.
func LostTags(c *bind.Codec, outer string, faults *Faults) {
	if tree.SelfDescribed(c) {
		return
	}
	if c.Elem != nil {
		LostTags(c.Elem, outer, faults)
	}
	for i := range c.Fields {
		f := &c.Fields[i]
		if t := ReadTags(f, faults); t.Options&^Required != 0 || t.hasBehavior() {
			faults.Add(f.Label, "has tags that cannot apply within %s, a collection of collections. Put a struct around the inner collection.", outer)
		}
		LostTags(f.Codec, outer, faults)
	}
}
