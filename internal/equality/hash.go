package equality

import (
	"math"
	"strings"
	"unicode"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
	"github.com/isoform-tf/isoform/semantic"
)

// grain is how finely a hash tells values apart. Pairing goes from fine to
// coarse, and each grain sees only what the one before left over.
type grain uint8

const (
	// exactly agrees with Terraform's equality.
	exactly grain = iota
	// likely agrees with semantic equality, except at opaque nodes. There it bets
	// on the usual respellings, which are of case and white space.
	likely
	// loosely bets on respellings that keep the words, such as of punctuation or of
	// the order of JSON keys.
	loosely
	// surely ignores opaque nodes, and so agrees with any semantic equality.
	surely
)

// grains returns those that can find a match for r among values of n.
func (r Relation) grains(n *tree.Node) []grain {
	switch {
	case r.Tolerance == Exact || !n.Has(tree.Semantic):
		return []grain{exactly}
	case !r.semantic() || !n.Has(tree.Opaque):
		return []grain{exactly, likely}
	}
	return []grain{exactly, likely, loosely, surely}
}

// mask has a bit for each node of an element's subtree. A set bit says that a
// wildcard stands at that node, somewhere in the element.
type mask []byte

func newMask(elem *tree.Node) mask { return make(mask, (elem.End-elem.ID+7)/8) }

// hasher hashes the elements of one collection, leaving out the masked nodes.
type hasher struct {
	elem  *tree.Node
	grain grain
	mask  mask
	read  *tfvalue.Reader
}

func (h hasher) hash(v tftypes.Value) uint64 { return h.at(h.elem, v) }

func (h hasher) at(n *tree.Node, v tftypes.Value) (sum uint64) {
	bit := n.ID - h.elem.ID
	if !tfvalue.Present(v) || h.mask != nil && h.mask[bit/8]&(1<<(bit%8)) != 0 || h.grain == surely && n.Is(tree.Opaque) {
		return 0
	}
	switch {
	case n.Kind == tfvalue.Object:
		fields := h.read.Fields(v)
		for _, f := range n.Fields {
			sum = tfvalue.Mix(sum, h.at(f, fields[f.Name]))
		}
	case n.Kind == tfvalue.Map:
		for key, e := range h.read.Fields(v) {
			sum += tfvalue.Mix(tfvalue.HashString(key), h.at(n.Elem, e))
		}
	case n.Kind == tfvalue.Set || h.grain != exactly && n.Is(tree.Unordered):
		for _, e := range h.read.Items(v) {
			sum += tfvalue.Mix(0, h.at(n.Elem, e))
		}
	case n.Kind.IsSequence():
		for i, e := range h.read.Items(v) {
			sum = tfvalue.Mix(sum, h.at(n.Item(i), e))
		}
	case h.grain == exactly || !n.Is(tree.Semantic):
		return h.read.Hash(v)
	case h.grain == loosely && n.Kind == tfvalue.String && n.Is(tree.Opaque):
		return hashWords(h.read.Text(v))
	default:
		return hashMeaning(n, v)
	}
	return sum
}

func hashMeaning(n *tree.Node, v tftypes.Value) uint64 {
	switch rule, canonical := n.Rule.(semantic.Canonicalizer); {
	case n.Kind == tfvalue.String && n.Is(tree.Opaque):
		return tfvalue.HashString(strings.Map(foldRune, tfvalue.Text(v)))
	case canonical:
		return tfvalue.HashString(rule.Canonical(tfvalue.Normal(tfvalue.Text(v))))
	case n.Rounding == tree.Float32:
		f, _ := tfvalue.Narrow[float32](tfvalue.Float(v))
		return math.Float64bits(math.Abs(float64(f)))
	case n.Rounding == tree.Float64:
		f, _ := tfvalue.Narrow[float64](tfvalue.Float(v))
		return math.Float64bits(math.Abs(f))
	}
	return tfvalue.Hash(v)
}

func foldRune(r rune) rune {
	if unicode.IsSpace(r) {
		return -1
	}
	return unicode.ToLower(r)
}

// hashWords sees only the runs of letters and digits, in any order and case.
func hashWords(s string) (sum uint64) {
	between := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for word := range strings.FieldsFuncSeq(strings.ToLower(tfvalue.Normal(s)), between) {
		sum += tfvalue.HashString(word)
	}
	return sum
}

// mark sets the bits of the nodes at which v has a wildcard, and counts those.
func (m mask) mark(w Wildcard, elem, n *tree.Node, v tftypes.Value) (count int) {
	switch bit := n.ID - elem.ID; {
	case w(n, v):
		m[bit/8] |= 1 << (bit % 8)
		return 1
	case n.Kind == tfvalue.Object && tfvalue.Present(v):
		fields := tfvalue.Fields(v)
		for _, f := range n.Fields {
			count += m.mark(w, elem, f, fields[f.Name])
		}
	case n.Kind == tfvalue.Map:
		for _, e := range tfvalue.Fields(v) {
			count += m.mark(w, elem, n.Elem, e)
		}
	case n.Kind.IsSequence():
		for i, e := range tfvalue.Items(v) {
			count += m.mark(w, elem, n.Item(i), e)
		}
	}
	return count
}
