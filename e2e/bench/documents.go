package bench

import (
	"fmt"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework-jsontypes/jsontypes"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// documents is a collection of JSON documents under a hand-written hook, all of which are edited.
// No element equals a prior, so a planner may be tempted to ask the hook about every pair.
func documents(name string, declare func() schema.Schema, data func(int, stage) object) []*shape {
	plain := shape{name: name, sizes: []int{10, 100, 400, 1000}, operations: operations{"change": (*fixture).change}, data: data, schema: declare}
	optedIn := plain
	optedIn.name, optedIn.semanticPlanning = name+"-optin", true
	return []*shape{&plain, &optedIn}
}

// setIfOffered sets a field that only isoform has. On the peer it does nothing.
func setIfOffered[S, V any](target *S, field string, value V) {
	if f := reflect.ValueOf(target).Elem().FieldByName(field); f.IsValid() {
		f.Set(reflect.ValueOf(value))
	}
}

var documentAttribute = schema.StringAttribute{Required: true, CustomType: jsontypes.NormalizedType{}}

func document(i int, s stage) object {
	action := "allow"
	if s.changed() {
		action = "deny"
	}
	return object{"document": fmt.Sprintf(`{"port":%d,"action":%q}`, i, action)}
}

func documentSchema() schema.Schema { return itemsSchema(attributes{"document": documentAttribute}) }

func documentData(n int, s stage) object {
	return withItems(n, s, func(i int) any { return document(i, s) })
}

func documentSetsSchema() schema.Schema {
	return itemsSchema(attributes{"items": setOf(attributes{"document": documentAttribute})})
}

// documentSetsData has n documents in sets of five.
func documentSetsData(n int, s stage) object {
	const width = 5
	return withItems(n/width, s, func(i int) any {
		return object{"items": times(width, func(j int) any { return document(i*width+j, s) })}
	})
}

func documentUnknownsSchema() schema.Schema {
	return itemsSchema(attributes{"document": documentAttribute, "note": schema.StringAttribute{Optional: true}})
}

// documentUnknownsData has an unknown beside each edited document.
func documentUnknownsData(n int, s stage) object {
	return withItems(n, s, func(i int) any {
		o := document(i, s)
		if o["note"] = "known"; s.changed() {
			o["note"] = tftypes.UnknownValue
		}
		return o
	})
}

// documentKeysSchema is a list whose key is the document. The peer has no keys, and pairs it by index.
func documentKeysSchema() schema.Schema {
	o := schema.NestedAttributeObject{Attributes: attributes{"document": documentAttribute, "port": schema.Int64Attribute{Required: true}}}
	setIfOffered(&o, "Key", []string{"document"})
	return resourceSchema(attributes{"items": schema.ListNestedAttribute{Optional: true, NestedObject: o}}, nil)
}

func documentKeysData(n int, s stage) object {
	return withItems(n, s, func(i int) any {
		o := document(i, s)
		o["port"] = i
		return o
	})
}
