package bench

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/e2e/bench/native"
	"github.com/isoform-tf/isoform/semantic"
)

// respelled is a set of strings of a custom type, each of which the API gives back in its
// own spelling. The format spells an element as it is configured.
func respelled[S speller](name string, sizes []int, format string) *shape {
	return portable(name, sizes, lifecycle, spelledData(format), func() schema.Schema {
		return resourceSchema(attributes{"items": schema.SetAttribute{Optional: true, ElementType: customType[S]{}}}, nil)
	}, newModel[itemsModel[customValue[S]]])
}

// ruled is a set of IP addresses under the rule R. Beside its life cycle, it takes the difference of
// two typed sets that share half of their elements, each spelled differently.
func ruled[R semantic.Rule](name string, sizes []int) *shape {
	const configured, returned = "2001:0DB8:0:0:0:0:0:%04X", "2001:db8::%x"
	difference := func(f *fixture) operation {
		var a, b []string
		for i := range f.n {
			a, b = append(a, fmt.Sprintf(configured, i)), append(b, fmt.Sprintf(returned, i+f.n/2))
		}
		subtract := native.Difference[R](a, b)
		return func() check {
			got := subtract()
			return func() error {
				if !slices.Equal(got, a[:f.n/2]) {
					return fmt.Errorf("the difference has %d elements, want the first %d", len(got), f.n/2)
				}
				return nil
			}
		}
	}
	return &shape{name: name, sizes: sizes, operations: lifecycle.and(operations{"difference": difference}), data: spelledData(configured), native: native.Ruled[R]}
}

func spelledData(format string) func(int, stage) object {
	return func(n int, s stage) object {
		return withItems(n, s, func(i int) any { return fmt.Sprintf(format, edited(i, n, s)) })
	}
}

// A speller gives the API's spelling of a string.
type speller interface{ spell(string) string }

type (
	anyCase     struct{}
	anyKeyOrder struct{} // of a JSON object
	anyBase     struct{} // of an integer, so that two spellings have nothing in common
)

func (anyCase) spell(s string) string { return strings.ToLower(s) }

func (anyKeyOrder) spell(s string) string {
	var members map[string]json.RawMessage
	err := json.Unmarshal([]byte(s), &members)
	return string(must(json.Marshal(must(members, err))))
}

func (anyBase) spell(s string) string { return strconv.FormatInt(must(strconv.ParseInt(s, 0, 64)), 10) }

// customType is a string type as a provider writes one by hand. Its values are
// semantically equal if S spells them alike.
type customType[S speller] struct{ basetypes.StringType }

func (customType[S]) String() string                       { return "customType" }
func (customType[S]) ValueType(context.Context) attr.Value { return customValue[S]{} }

func (customType[S]) Equal(o attr.Type) bool {
	_, ok := o.(customType[S])
	return ok
}

func (customType[S]) ValueFromString(_ context.Context, v types.String) (basetypes.StringValuable, diag.Diagnostics) {
	return customValue[S]{v}, nil
}

func (t customType[S]) ValueFromTerraform(ctx context.Context, in tftypes.Value) (attr.Value, error) {
	v, err := t.StringType.ValueFromTerraform(ctx, in)
	text, _ := v.(types.String)
	return customValue[S]{text}, err
}

type customValue[S speller] struct{ basetypes.StringValue }

func (customValue[S]) Type(context.Context) attr.Type { return customType[S]{} }

func (v customValue[S]) Equal(o attr.Value) bool {
	w, ok := o.(customValue[S])
	return ok && v.StringValue.Equal(w.StringValue)
}

func (v customValue[S]) StringSemanticEquals(_ context.Context, o basetypes.StringValuable) (bool, diag.Diagnostics) {
	w, ok := o.(customValue[S])
	return ok && v.fetch() == w.fetch(), nil
}

func (v customValue[S]) fetch() customValue[S] {
	var s S
	return customValue[S]{types.StringValue(s.spell(v.ValueString()))}
}
