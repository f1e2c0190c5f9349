package bench

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// A stage is a point in a resource's life. Inputs and expected outputs are both
// generated here, without the help of the implementation under test.
type stage int

const (
	config    stage = iota // configuration that matches prior
	prior                  // stored state
	refreshed              // expected result of reading prior
	newConfig              // configuration with one element changed
	proposed               // newConfig merged with prior, as Terraform sends it
	planned                // expected plan for newConfig
	applied                // expected result of applying planned
	fresh                  // expected plan for creating newConfig
)

func (s stage) isConfig() bool { return s == config || s == newConfig }
func (s stage) changed() bool  { return s >= newConfig }

// object is plain test data. A missing key is null, or empty for a list.
type object = map[string]any

func withHeader(o object, s stage) object {
	if s.isConfig() {
		return o
	}
	o["id"], o["revision"] = "id-1", "r1"
	switch s {
	case planned:
		o["revision"] = tftypes.UnknownValue
	case fresh:
		o["id"], o["revision"] = tftypes.UnknownValue, tftypes.UnknownValue
	case refreshed, applied:
		o["revision"] = "r2"
	}
	return o
}

// itemData returns element i of n. The middle element is the one that changes,
// and the only one that needs semantic equality.
func itemData(i, n int, s stage, inSet bool) object {
	o := object{
		"name":    fmt.Sprintf("rule-%05d", i),
		"port":    1024 + i,
		"weight":  float64(i) + 0.25,
		"enabled": i%2 == 0,
		"arn":     fmt.Sprintf("arn:bench:rule/%05d", i),
	}
	if !s.isConfig() {
		o["protocol"], o["zone"], o["uid"] = "tcp", "zone-a", fmt.Sprint("uid-", i)
	}
	if s == planned && !inSet {
		o["zone"] = tftypes.UnknownValue // untouched set elements keep theirs
	}
	if i != n/2 {
		return o
	}
	o["arn"] = "ARN:Bench:Rule/Middle"
	if s.changed() {
		o["port"] = 443
	}
	switch {
	case !inSet && s == proposed:
		delete(o, "protocol") // the default must restore it
	case inSet && s == newConfig:
		o["protocol"] = "tcp" // a default would stop the element matching its configuration
	case inSet && s == proposed:
		delete(o, "zone") // a changed set element has no prior to merge with
		delete(o, "uid")
	case inSet && s == planned:
		o["zone"] = tftypes.UnknownValue
	}
	return o
}

func times(n int, f func(i int) any) []any {
	out := make([]any, n)
	for i := range out {
		out[i] = f(i)
	}
	return out
}

func flatData(_ int, s stage) object {
	o := itemData(0, 1, s, false)
	for i, name := range flatNames {
		switch {
		case i%4 == 3: // left null
		case i < 24:
			o[name] = "value of " + name
		case i < 32:
			o[name] = i * 1000
		default:
			o[name] = i%2 == 0
		}
	}
	return withHeader(o, s)
}

func listData(n int, s stage) object {
	return withHeader(object{"items": times(n, func(i int) any { return itemData(i, n, s, false) })}, s)
}

// setData orders configuration and state differently, as Terraform may.
func setData(n int, s stage) object {
	items := times(n, func(i int) any { return itemData(i, n, s, true) })
	if s.isConfig() {
		slices.Reverse(items)
	}
	return withHeader(object{"items": items}, s)
}

func stringData(i, n int, s stage) string {
	if i == n/2 && s.changed() {
		return "changed"
	}
	return fmt.Sprintf("value-%05d", i)
}

func mapData(n int, s stage) object {
	items := object{}
	for i := range n {
		items[fmt.Sprint("key-", i)] = stringData(i, n, s)
	}
	return withHeader(object{"items": items}, s)
}

func stringSetData(n int, s stage) object {
	return withHeader(object{"items": times(n, func(i int) any { return stringData(i, n, s) })}, s)
}

func deepData(n int, s stage) object {
	return withHeader(object{"items": times(n, func(i int) any {
		o := object{"match": []any{itemData(i, n, s, false)}}
		for depth := range 3 {
			o = object{"label": fmt.Sprint("level-", depth), operators[(i+depth)%3]: []any{o}}
		}
		return o
	})}, s)
}

// countItems returns the number of item objects in data.
func countItems(data any) (n int64) {
	switch d := data.(type) {
	case []any:
		for _, e := range d {
			n += countItems(e)
		}
	case object:
		if d["name"] != nil {
			return 1
		}
		for _, e := range d {
			n += countItems(e)
		}
	}
	return n
}
