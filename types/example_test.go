package types_test

import (
	"context"
	"fmt"

	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/types"
)

func ExampleListOf() {
	type Listener struct {
		Port types.Int64 `tfsdk:"port"`
	}
	listeners := types.NewList([]Listener{{Port: types.Int64Value(443)}, {Port: types.Int64Unknown()}})
	for _, l := range listeners.Elements() {
		fmt.Println(l.Port)
	}
	fmt.Println(listeners.IsFullyKnown())
	// Output:
	// 443
	// <unknown>
	// false
}

func ExampleSetOf_Difference() {
	state, plan := types.NewSet([]string{"ada", "bob"}), types.NewSet([]string{"bob", "eve"})
	fmt.Println("add", plan.Difference(state).Elements(), "remove", state.Difference(plan).Elements())
	// Output: add [eve] remove [ada]
}

func ExampleSemantic() {
	type Hostname = types.Semantic[semantic.IgnoreCase]

	configured, returned := types.Known[Hostname]("DB.example"), types.Known[Hostname]("db.example")
	same, _ := returned.StringSemanticEquals(context.Background(), configured)
	fmt.Println(returned.Equal(configured), same)
	// Output: false true
}

func ExampleDynamicFromJSON() {
	v, err := types.DynamicFromJSON([]byte(`{"id": 9007199254740993, "tags": ["a"]}`))
	if err != nil {
		fmt.Println(err)
		return
	}
	text, err := types.DynamicToJSON(v)
	fmt.Println(string(text), err)
	// Output: {"id":9007199254740993,"tags":["a"]} <nil>
}
