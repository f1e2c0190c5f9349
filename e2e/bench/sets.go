package bench

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// A fetcher returns itself as the API gives it back.
type fetcher[T any] interface{ fetch() T }

// fetchAll also shuffles the elements, since an API keeps no order for a set.
func fetchAll[T fetcher[T]](items []T) []T {
	out := make([]T, len(items))
	for i, j := range rand.New(rand.NewPCG(1, 2)).Perm(len(items)) {
		out[i] = items[j].fetch()
	}
	return out
}

// itemsModel is a resource with one set.
type itemsModel[T fetcher[T]] struct {
	header
	Items []T `tfsdk:"items"`
}

func (m *itemsModel[T]) refresh(context.Context) diag.Diagnostics {
	m.bump()
	m.Items = fetchAll(m.Items)
	return nil
}

func setOf(a attributes) schema.Attribute {
	return schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: a}}
}

func itemsSchema(a attributes) schema.Schema {
	return resourceSchema(attributes{"items": setOf(a)}, nil)
}

func withItems(n int, s stage, item func(i int) any) object {
	return withHeader(object{"items": times(n, item)}, s)
}

// edited numbers the elements. The middle one is the one that changes.
func edited(i, n int, s stage) int {
	if i == n/2 && s.changed() {
		return n
	}
	return i
}

// A listener has defaults. Listeners come in pairs that differ only in overriding one.
type listener struct {
	Label    types.String `tfsdk:"label"`
	Protocol types.String `tfsdk:"protocol"`
	Port     types.Int64  `tfsdk:"port"`
}

func (l listener) fetch() listener { return l }

func defaultsSchema() schema.Schema {
	return itemsSchema(attributes{
		"label":    schema.StringAttribute{Required: true},
		"protocol": schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("tcp")},
		"port":     schema.Int64Attribute{Optional: true, Computed: true, Default: int64default.StaticInt64(443)},
	})
}

func defaultsData(n int, s stage) object {
	return withItems(n, s, func(i int) any {
		j := edited(i, n, s)
		o := object{"label": fmt.Sprint("listener-", j/2)}
		if !s.isConfig() && (s != proposed || j == i) {
			o["protocol"], o["port"] = "tcp", 443
		}
		if j%2 == 1 {
			o["protocol"] = "udp"
		}
		return o
	})
}

// A member gets its uid from the API.
type member struct {
	Label types.String `tfsdk:"label"`
	Port  types.Int64  `tfsdk:"port"`
	UID   types.String `tfsdk:"uid"`
}

func (m member) fetch() member {
	m.UID = types.StringValue("uid-" + m.Label.ValueString())
	return m
}

func memberAttributes(onPort ...planmodifier.Int64) attributes {
	return attributes{
		"label": schema.StringAttribute{Required: true},
		"port":  schema.Int64Attribute{Required: true, PlanModifiers: onPort},
		"uid":   schema.StringAttribute{Computed: true},
	}
}

// memberData returns member i. A new one has no prior to take its uid from.
func memberData(i, port int, s stage, isNew bool) object {
	label := fmt.Sprint("member-", i)
	o := object{"label": label, "port": port}
	switch {
	case s.isConfig(), isNew && s == proposed:
	case s == fresh, isNew && s == planned:
		o["uid"] = tftypes.UnknownValue
	default:
		o["uid"] = "uid-" + label
	}
	return o
}

func churnSchema() schema.Schema { return itemsSchema(memberAttributes()) }

func replaceSchema() schema.Schema {
	return itemsSchema(memberAttributes(int64planmodifier.RequiresReplace()))
}

// churnData is a set in which every element changes.
func churnData(n int, s stage) object {
	port := 80
	if s.changed() {
		port = 443
	}
	return withItems(n, s, func(i int) any { return memberData(i, port, s, true) })
}

type group[T fetcher[T]] struct {
	Label types.String `tfsdk:"label"`
	Items []T          `tfsdk:"items"`
}

func (g group[T]) fetch() group[T] { return group[T]{g.Label, fetchAll(g.Items)} }

func nestedSchema() schema.Schema {
	groupOf := func(a attributes) attributes {
		return attributes{"label": schema.StringAttribute{Required: true}, "items": setOf(a)}
	}
	return itemsSchema(groupOf(groupOf(memberAttributes())))
}

// nestedData has n members in three levels of sets. A change to one makes its whole outer group new
// in Terraform's proposal. In the plan, its siblings keep their uids.
func nestedData(n int, s stage) object {
	const width = 5
	groupOf := func(i int, item func(int) any) any {
		return object{"label": fmt.Sprint("group-", i), "items": times(width, func(j int) any { return item(i*width + j) })}
	}
	return withItems(n/width/width, s, func(outer int) any {
		return groupOf(outer, func(inner int) any {
			return groupOf(inner, func(i int) any {
				return memberData(i, edited(i, n, s), s, i == n/2 || s == proposed && outer == n/2/width/width)
			})
		})
	})
}

// typedData is for the native resource with typed collections.
func typedData(n int, s stage) object {
	return withItems(n, s, func(i int) any {
		return object{
			"label": fmt.Sprint("rule-", i), "ports": []any{22, edited(i, n, s)},
			"zones": []any{"a", "b"}, "tags": object{"team": "network"},
		}
	})
}
