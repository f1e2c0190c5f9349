package bench

import (
	"context"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// A model is the Go form of a resource. refresh stands in for the remote API.
type model interface {
	refresh(context.Context) diag.Diagnostics
}

// header holds the attributes common to all resources.
type header struct {
	ID       types.String `tfsdk:"id"`
	Revision types.String `tfsdk:"revision"`
}

func (h *header) bump() { h.ID, h.Revision = types.StringValue("id-1"), types.StringValue("r2") }

// item is the eight-attribute object that collections repeat.
type item struct {
	Name     types.String         `tfsdk:"name"`
	Port     types.Int64          `tfsdk:"port"`
	Weight   types.Float64        `tfsdk:"weight"`
	Enabled  types.Bool           `tfsdk:"enabled"`
	Protocol types.String         `tfsdk:"protocol"`
	ARN      customValue[anyCase] `tfsdk:"arn"`
	Zone     types.String         `tfsdk:"zone"`
	UID      types.String         `tfsdk:"uid"`
}

// refreshItems fills in computed values and lowers the case of each ARN, which
// semantic equality must undo. Most ARNs are in lower case already.
func refreshItems(items []item) {
	for i := range items {
		it := &items[i]
		if it.UID.IsUnknown() {
			it.UID = types.StringValue("uid-" + it.Name.ValueString())
		}
		it.Zone = types.StringValue("zone-a")
		it.ARN = customValue[anyCase]{types.StringValue(strings.ToLower(it.ARN.ValueString()))}
	}
}

type listModel struct {
	header
	Items []item `tfsdk:"items"`
}

func (m *listModel) refresh(context.Context) diag.Diagnostics {
	m.bump()
	refreshItems(m.Items)
	return nil
}

// setModel gets its elements back from the API in a different order.
type setModel struct{ listModel }

func (m *setModel) refresh(ctx context.Context) diag.Diagnostics {
	slices.Reverse(m.Items)
	return m.listModel.refresh(ctx)
}

// listValueModel holds a types.List and converts it explicitly.
type listValueModel struct {
	header
	Items types.List `tfsdk:"items"`
}

func (m *listValueModel) refresh(ctx context.Context) (diags diag.Diagnostics) {
	m.bump()
	var items []item
	if diags = m.Items.ElementsAs(ctx, &items, false); diags.HasError() {
		return diags
	}
	refreshItems(items)
	m.Items, diags = types.ListValueFrom(ctx, m.Items.ElementType(ctx), items)
	return diags
}

type mapModel struct {
	header
	Items types.Map `tfsdk:"items"`
}

func (m *mapModel) refresh(ctx context.Context) (diags diag.Diagnostics) {
	m.bump()
	var items map[string]string
	if diags = m.Items.ElementsAs(ctx, &items, false); diags.HasError() {
		return diags
	}
	m.Items, diags = types.MapValueFrom(ctx, types.StringType, items)
	return diags
}

type stringSetModel struct {
	header
	Items types.Set `tfsdk:"items"`
}

func (m *stringSetModel) refresh(ctx context.Context) (diags diag.Diagnostics) {
	m.bump()
	var items []string
	if diags = m.Items.ElementsAs(ctx, &items, false); diags.HasError() {
		return diags
	}
	slices.Reverse(items)
	m.Items, diags = types.SetValueFrom(ctx, types.StringType, items)
	return diags
}

// deepModel nests five levels of blocks: four of statements, then a match.
type deepModel struct {
	header
	Items []statement[statement[statement[leaf]]] `tfsdk:"items"`
}

func (m *deepModel) refresh(context.Context) diag.Diagnostics {
	m.bump()
	visitAll(m.Items)
	return nil
}

type visitor interface{ visit() }

func visitAll[T visitor](nodes []T) {
	for _, n := range nodes {
		n.visit()
	}
}

type leaf struct {
	Label types.String `tfsdk:"label"`
	Match []item       `tfsdk:"match"`
}

func (l leaf) visit() { refreshItems(l.Match) }

type statement[T visitor] struct {
	leaf
	And []T `tfsdk:"and"`
	Or  []T `tfsdk:"or"`
	Not []T `tfsdk:"not"`
}

func (s statement[T]) visit() {
	s.leaf.visit()
	visitAll(s.And)
	visitAll(s.Or)
	visitAll(s.Not)
}

// flatModel has 50 attributes.
type flatModel struct {
	header
	item
	A00 types.String `tfsdk:"a00"`
	A01 types.String `tfsdk:"a01"`
	A02 types.String `tfsdk:"a02"`
	A03 types.String `tfsdk:"a03"`
	A04 types.String `tfsdk:"a04"`
	A05 types.String `tfsdk:"a05"`
	A06 types.String `tfsdk:"a06"`
	A07 types.String `tfsdk:"a07"`
	A08 types.String `tfsdk:"a08"`
	A09 types.String `tfsdk:"a09"`
	A10 types.String `tfsdk:"a10"`
	A11 types.String `tfsdk:"a11"`
	A12 types.String `tfsdk:"a12"`
	A13 types.String `tfsdk:"a13"`
	A14 types.String `tfsdk:"a14"`
	A15 types.String `tfsdk:"a15"`
	A16 types.String `tfsdk:"a16"`
	A17 types.String `tfsdk:"a17"`
	A18 types.String `tfsdk:"a18"`
	A19 types.String `tfsdk:"a19"`
	A20 types.String `tfsdk:"a20"`
	A21 types.String `tfsdk:"a21"`
	A22 types.String `tfsdk:"a22"`
	A23 types.String `tfsdk:"a23"`
	A24 types.Int64  `tfsdk:"a24"`
	A25 types.Int64  `tfsdk:"a25"`
	A26 types.Int64  `tfsdk:"a26"`
	A27 types.Int64  `tfsdk:"a27"`
	A28 types.Int64  `tfsdk:"a28"`
	A29 types.Int64  `tfsdk:"a29"`
	A30 types.Int64  `tfsdk:"a30"`
	A31 types.Int64  `tfsdk:"a31"`
	A32 types.Bool   `tfsdk:"a32"`
	A33 types.Bool   `tfsdk:"a33"`
	A34 types.Bool   `tfsdk:"a34"`
	A35 types.Bool   `tfsdk:"a35"`
	A36 types.Bool   `tfsdk:"a36"`
	A37 types.Bool   `tfsdk:"a37"`
	A38 types.Bool   `tfsdk:"a38"`
	A39 types.Bool   `tfsdk:"a39"`
}

func (m *flatModel) refresh(context.Context) diag.Diagnostics {
	m.bump()
	items := []item{m.item}
	refreshItems(items)
	m.item = items[0]
	return nil
}
