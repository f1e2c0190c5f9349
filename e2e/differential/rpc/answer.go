package rpc

import (
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Answer is a response, flattened. A key names a place in it, as in "Results[0].DisplayName".
// It holds all that core acts on, and no message bodies.
type Answer struct {
	Facts  map[string]string // what is not zero
	Values map[string][]byte // Terraform values in msgpack, which need a schema to be read
}

// flatten reads a response, and drains its streams.
func flatten(response reflect.Value) Answer {
	a := Answer{Facts: map[string]string{}, Values: map[string][]byte{}}
	a.add("", response)
	return a
}

func (a Answer) add(key string, v reflect.Value) {
	if v.IsZero() {
		return
	}
	switch x := v.Interface().(type) {
	case *tfprotov6.DynamicValue:
		a.Values[key] = x.MsgPack
	case *tfprotov6.Diagnostic:
		a.count(key, fmt.Sprintf("%s %q at %s", x.Severity, x.Summary, sent(x.Attribute)))
	case *tfprotov6.FunctionError:
		a.Facts[key] = "failed"
		if x.FunctionArgument != nil {
			a.Facts[key] = fmt.Sprint("failed at argument ", *x.FunctionArgument)
		}
	case *tftypes.AttributePath:
		a.count(key, sent(x))
	case tfprotov6.ResourceMetadata, tfprotov6.EphemeralResourceMetadata, tfprotov6.ListResourceMetadata, tfprotov6.FunctionMetadata:
		a.count(key, fmt.Sprint(x))
	case []byte:
		if len(x) > 0 {
			a.Facts[key] = string(x)
		}
	case tftypes.Type, time.Time:
		a.Facts[key] = fmt.Sprint(x)
	default:
		a.descend(key, v)
	}
}

// sent is the part of p that crosses the wire, which has no step into a set.
func sent(p *tftypes.AttributePath) string {
	before, _, _ := strings.Cut(p.String(), ".ElementKeyValue(")
	return before
}

// count records a member of a list whose order means nothing.
func (a Answer) count(key, member string) {
	a.Facts[key[:strings.LastIndex(key, "[")]+": "+member] += "+"
}

func (a Answer) descend(key string, v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		a.Facts[key+".(type)"] = v.Elem().Type().String()
		a.add(key, v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			a.add(strings.TrimPrefix(key+"."+v.Type().Field(i).Name, "."), v.Field(i))
		}
	case reflect.Slice, reflect.Map:
		for index, element := range v.Seq2() {
			a.add(fmt.Sprintf("%s[%v]", key, index), element)
		}
	case reflect.Func:
		i := 0
		for element := range v.Seq() {
			at := fmt.Sprintf("%s[%d]", key, i)
			a.Facts[at] = "sent"
			a.add(at, element)
			i++
		}
	default:
		a.Facts[key] = fmt.Sprint(v)
	}
}
