package tree

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/tfvalue"
)

// Hidden stands for a secret in messages and logs.
const Hidden = "(sensitive value)"

// textLimit is roughly how much of one value a message shows.
const textLimit = 400

// Format spells v for a message as a configuration would, without its secrets.
func (n *Node) Format(v tftypes.Value) string {
	var b strings.Builder
	n.format(&b, v)
	return b.String()
}

func (n *Node) format(b *strings.Builder, v tftypes.Value) {
	if n.Kind == tfvalue.Dynamic && !n.Is(Secret) && tfvalue.Present(v) {
		n = OfRaw(v.Type())
	}
	switch {
	case !v.IsKnown():
		b.WriteString("(known after apply)")
	case v.IsNull():
		b.WriteString("null")
	case n.Is(Secret):
		b.WriteString(Hidden)
	case n.Kind == tfvalue.String:
		// Cutting a secret that strayed into this string would defeat masking.
		if text := tfvalue.Text(v); len(text) > 10*textLimit {
			b.WriteString("(a string of " + strconv.Itoa(len(text)) + " bytes)")
		} else {
			b.WriteString(strconv.Quote(text))
		}
	case n.Kind == tfvalue.Number && tfvalue.CheckNumber(tfvalue.Float(v)) == nil:
		b.WriteString(tfvalue.Decimal(tfvalue.Float(v)))
	case n.Kind == tfvalue.Bool:
		b.WriteString(strconv.FormatBool(tfvalue.Truth(v)))
	case n.Kind.IsSequence():
		items := tfvalue.Items(v)
		enclose(b, "[]", len(items), func(i int) { n.Item(i).format(b, items[i]) })
	case n.Kind.IsKeyed():
		fields := tfvalue.Fields(v)
		keys := slices.Sorted(maps.Keys(fields))
		enclose(b, "{}", len(keys), func(i int) {
			b.WriteString(keys[i] + " = ")
			n.Entry(keys[i]).format(b, fields[keys[i]])
		})
	default:
		b.WriteString("(invalid value)")
	}
}

func enclose(b *strings.Builder, brackets string, count int, write func(int)) {
	b.WriteByte(brackets[0])
	for i := range count {
		if i > 0 {
			b.WriteString(", ")
		}
		if b.Len() > textLimit {
			b.WriteString("... " + strconv.Itoa(count-i) + " more")
			break
		}
		write(i)
	}
	b.WriteByte(brackets[1])
}

// FormatType spells t as a configuration would.
func FormatType(t tftypes.Type) string {
	var b strings.Builder
	OfRaw(t).formatType(&b)
	return b.String()
}

func (n *Node) formatType(b *strings.Builder) {
	if n.Name != "" {
		b.WriteString(n.Name + " = ")
	}
	b.WriteString(n.Kind.String())
	if children := n.children(); n.Kind >= tfvalue.List {
		enclose(b, "()", len(children), func(i int) { children[i].formatType(b) })
	}
}
