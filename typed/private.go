package typed

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/resource"
)

// privateFields holds the fields that are kept in private state, as JSON, by their keys.
type privateFields map[string]field

func privateFieldsOf(m *model, f *faults) privateFields {
	for _, member := range m.members {
		if member.hasTag("private") {
			f.add(member.label, "is both an attribute and private. Tag it `tfsdk:\"-\"`, or drop private.")
		}
	}
	fields := privateFields{}
	for _, other := range m.others {
		key, isPrivate := other.tag("private")
		if !isPrivate {
			continue
		}
		_, unfit := json.Marshal(reflect.New(other.Type).Interface())
		switch twin, taken := fields[key]; {
		case !other.IsExported():
			f.add(other.label, "has a private tag, but is not exported. Begin its name with a capital letter, and tag it `tfsdk:\"-\"`.")
		case key == "" || strings.HasPrefix(key, "."):
			f.add(other.label, `has the private key %q. Give it one that is not empty and does not begin with a dot, as in private:"etag".`, key)
		case taken:
			f.add(other.label, "has the same private key as %s. Change one.", twin.label)
		case unfit != nil || other.Type.Implements(valueType):
			f.add(other.label, "is private, but its type %s has no JSON form. Use a plain Go type, such as string.", other.Type)
		default:
			fields[key] = other
		}
	}
	return fields
}

func (p privateFields) load(ctx context.Context, from *resource.PrivateData, target any) (diags diag.Diagnostics) {
	for key, f := range p {
		stored, failures := from.GetKey(ctx, key)
		if diags.Append(failures...); stored == nil {
			continue
		}
		if json.Unmarshal(stored, f.in(target).Addr().Interface()) != nil {
			diags.AddError("Error Decoding Private State",
				fmt.Sprintf("What is stored under %q does not fit %s, a %s. The provider must keep the field's type, or give it a new key.", key, f.label, f.Type))
		}
	}
	return diags
}

// store leaves out a field that is zero.
func (p privateFields) store(ctx context.Context, source any, into *resource.PrivateData) (diags diag.Diagnostics) {
	for key, f := range p {
		var text []byte
		if v := f.in(source); !v.IsZero() {
			var err error
			if text, err = json.Marshal(v.Addr().Interface()); err != nil {
				diags.AddError("Error Encoding Private State", fmt.Sprintf("%s cannot be stored as JSON: %v. Report this to the provider's developers.", f.label, err))
				continue
			}
		}
		diags.Append(into.SetKey(ctx, key, text)...)
	}
	return diags
}
