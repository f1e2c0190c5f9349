package trial

import (
	"encoding/json"
	"math/big"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Dynamics maps each expression that a dynamic attribute may be set to, to its form in a state
// file. Most differ from another in their type alone.
var Dynamics = map[string]string{
	`"1"`:              `{"type":"string","value":"1"}`,
	`1`:                `{"type":"number","value":1}`,
	`["a"]`:            `{"type":["tuple",["string"]],"value":["a"]}`,
	`tolist(["a"])`:    `{"type":["list","string"],"value":["a"]}`,
	`toset(["a"])`:     `{"type":["set","string"],"value":["a"]}`,
	`{k = "a"}`:        `{"type":["object",{"k":"string"}],"value":{"k":"a"}}`,
	`tomap({k = "a"})`: `{"type":["map","string"],"value":{"k":"a"}}`,
}

// stateJSON writes a known value as a state file holds it.
func (s *Shape) stateJSON(v *Value) json.RawMessage {
	switch {
	case s.Kind == List || s.Kind == Set:
		items := only(v != nil || s.Block, []json.RawMessage{})
		for _, item := range v.Elements() {
			items = append(items, s.Elem.stateJSON(item))
		}
		return must(json.Marshal(items))
	case v != nil && (s.Kind == Object || s.Kind == Map):
		parts := map[string]json.RawMessage{}
		for key, part := range s.Keys(v) {
			parts[key] = part.stateJSON(v.Parts[key])
		}
		return must(json.Marshal(parts))
	case v != nil && s.Kind == Dynamic:
		return json.RawMessage(Dynamics[v.Text])
	}
	return json.RawMessage(s.Format(v))
}

func decode(text []byte, ty tftypes.Type) tftypes.Value {
	return must(tfprotov6.RawState{JSON: text}.Unmarshal(ty))
}

// raw converts a known value. Its numbers pass through float64, as those of most providers do.
func (s *Shape) raw(v *Value, ty tftypes.Type) tftypes.Value {
	return must(tftypes.Transform(decode(s.stateJSON(v), ty), func(_ *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		if v.IsNull() || !v.Type().Equal(tftypes.Number) {
			return v, nil
		}
		return tftypes.NewValue(tftypes.Number, narrow(v)), nil
	}))
}

// read is the reverse of raw. It gives an unknown as a value that is Later.
func (s *Shape) read(raw tftypes.Value) *Value {
	switch {
	case !raw.IsKnown():
		return &Value{Later: true, Null: true}
	case raw.IsNull():
		return nil
	}
	v := &Value{Parts: map[string]*Value{}}
	switch s.Kind {
	case Object:
		fields := as[map[string]tftypes.Value](raw)
		for _, f := range s.Fields {
			v.Parts[f.Name] = f.read(fields[f.Name])
		}
	case Map:
		for key, entry := range as[map[string]tftypes.Value](raw) {
			v.Parts[key] = s.Elem.read(entry)
		}
	case List, Set:
		for _, item := range as[[]tftypes.Value](raw) {
			v.Items = append(v.Items, s.Elem.read(item))
		}
		if s.Block && v.IsEmpty() {
			return nil
		}
	case Int, Float:
		v.Text = strconv.FormatFloat(narrow(raw), 'f', -1, 64)
	case Dynamic:
		for expression, stored := range Dynamics {
			if decode([]byte(stored), tftypes.DynamicPseudoType).String() == raw.String() {
				v.Text = expression
			}
		}
	default:
		v.Text = as[string](raw)
	}
	return v
}

func narrow(number tftypes.Value) float64 {
	exact := as[big.Float](number)
	f, _ := exact.Float64()
	return f
}

func as[T any](raw tftypes.Value) (v T) {
	if err := raw.As(&v); err != nil {
		panic(err)
	}
	return v
}
