package bench

import (
	"context"
	"fmt"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/e2e/bench/native"
)

// The shapes in this file grow by their schema, while their values stay small.

const nodeAttributes = 8

// tree has blocks three wide, each with eight attributes. Its size counts both. The schema is
// built once and shared, so what a server retains is the framework's own.
func tree(depth int) *shape {
	nodes := nodeAttributes
	for range depth {
		nodes = nodeAttributes + len(operators)*(1+nodes)
	}
	return &shape{
		name: "tree", sizes: []int{nodes}, operations: operations{"first": (*fixture).firstUse}, data: treeData,
		schema: sync.OnceValue(func() schema.Schema {
			return resourceSchema(plainAttributes(nodeAttributes-2), treeBlocks(depth)) // It adds two.
		}),
	}
}

func plainAttributes(n int) attributes {
	a := attributes{}
	for _, name := range flatNames[:n] {
		a[name] = schema.StringAttribute{Optional: true}
	}
	return a
}

func treeBlocks(depth int) blocks {
	if depth == 0 {
		return nil
	}
	b := blocks{}
	for _, name := range operators {
		b[name] = schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: plainAttributes(nodeAttributes), Blocks: treeBlocks(depth - 1)}}
	}
	return b
}

func treeData(_ int, s stage) object {
	inner := object{flatNames[0]: "inner"}
	return withHeader(object{"and": []any{object{flatNames[0]: "outer", "not": []any{inner}}}}, s)
}

// firstUse validates and plans an unchanged resource on a new server, which it keeps.
func (f *fixture) firstUse() operation {
	use := sequence(f.validate(), f.plan(config, f.wire(prior), prior, prior, 0))
	f.server = nil
	return func() check {
		f.server = newServer(f.shape, 1)
		return use()
	}
}

// asking has n attributes, of which an update changes the first. Its operation asks HasChange a
// thousand times, so that a megabyte in the table is a kilobyte for each call.
func asking(n int) *shape {
	const calls = 1000
	var update native.Update
	ask := func(f *fixture) operation {
		applied := f.update()()
		return func() check {
			wrong := 0
			for i := range calls {
				if update.HasChange(context.Background(), i%2) != (i%2 == 0) {
					wrong++
				}
			}
			return func() error {
				if wrong > 0 {
					return fmt.Errorf("HasChange was wrong %d times", wrong)
				}
				return applied()
			}
		}
	}
	return &shape{
		name: "asking", sizes: []int{n}, operations: operations{"haschange": ask},
		data:   func(_ int, s stage) object { return object{native.Sibling(0): fmt.Sprint(s.changed())} },
		native: func(name string) tfprotov6.ProviderServer { return native.Asking(name, n, &update) },
	}
}
