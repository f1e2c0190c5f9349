// Package valuetest makes random Terraform types and values for property tests,
// and measures what a call allocates.
package valuetest

import (
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/tfvalue"
)

// Source is a seeded stream of types and values.
type Source struct {
	*rand.Rand
	// Unknowns and Dynamics allow unknown values and dynamic types.
	Unknowns, Dynamics bool
}

// New returns the stream of the seed, which is known and static until told otherwise.
func New(seed uint64) *Source { return &Source{Rand: rand.New(rand.NewPCG(seed, 0))} }

// Pick returns one of the choices.
func Pick[T any](s *Source, choices ...T) T { return choices[s.IntN(len(choices))] }

// Type returns a type of at most the given depth. As in a schema, nothing within
// a collection is dynamic.
func (s *Source) Type(depth int) tftypes.Type {
	static := Source{Rand: s.Rand}
	switch choice := s.IntN(8); {
	case choice == 0 && s.Dynamics:
		return tfvalue.DynamicType
	case choice < 3 || depth == 0:
		return Pick(s, tfvalue.BoolType, tfvalue.NumberType, tfvalue.StringType)
	case choice < 6:
		return tfvalue.CollectionType(Pick(s, tfvalue.List, tfvalue.Set, tfvalue.Map), static.Type(depth-1))
	case choice == 6:
		types := make([]tftypes.Type, s.IntN(4))
		for i := range types {
			types[i] = s.Type(depth - 1)
		}
		return tftypes.Tuple{ElementTypes: types}
	}
	types := map[string]tftypes.Type{}
	for range s.IntN(4) {
		types[Pick(s, "a", "b", "name", "type", "value")] = s.Type(depth - 1)
	}
	return tftypes.Object{AttributeTypes: types}
}

// Value returns a value of t whose sets have no duplicates.
func (s *Source) Value(t tftypes.Type) tftypes.Value {
	switch choice := s.IntN(12); {
	case choice == 0:
		return tfvalue.Null(t)
	case choice == 1 && s.Unknowns:
		return tfvalue.Unknown(t)
	}
	switch kind := tfvalue.KindOf(t); kind {
	case tfvalue.Dynamic:
		return s.Value((&Source{Rand: s.Rand}).Type(2))
	case tfvalue.Bool:
		return tftypes.NewValue(t, s.IntN(2) == 0)
	case tfvalue.Number:
		return tftypes.NewValue(t, s.Number())
	case tfvalue.String:
		return tftypes.NewValue(t, s.text())
	case tfvalue.Map, tfvalue.Object:
		keys := slices.Sorted(maps.Keys(tfvalue.AttributeTypes(t)))
		for i := s.IntN(4); kind == tfvalue.Map && i > 0; i-- {
			keys = append(keys, s.text())
		}
		fields := map[string]tftypes.Value{}
		for _, key := range keys {
			fields[key] = s.Value(tfvalue.EntryType(t, key))
		}
		return tftypes.NewValue(t, fields)
	default:
		items := make([]tftypes.Value, s.IntN(4))
		if tuple, ok := t.(tftypes.Tuple); ok {
			items = make([]tftypes.Value, len(tuple.ElementTypes))
		}
		for i := range items {
			items[i] = s.Value(tfvalue.ElementType(t, i))
		}
		if kind == tfvalue.Set {
			items = tfvalue.Without(items, tfvalue.Repeats(items))
		}
		return tftypes.NewValue(t, items)
	}
}

func (s *Source) text() string {
	return Pick(s, "", "a", "b", "true", "1", "a.b", `<"\>`, "caf\u00e9", "line\n", strconv.Itoa(s.Int()), fmt.Sprintf("%300d", 7))
}

// Number returns a finite number at one of the precisions that occur in practice.
func (s *Source) Number() *big.Float {
	x := Parse(s.Literal())
	f, _ := x.Float64()
	i, _ := x.Int64()
	return Pick(s, x, x, big.NewFloat(f), new(big.Float).SetInt64(i))
}

// Literal returns a number as a configuration might spell it, often near an edge.
func (s *Source) Literal() string {
	sign := Pick(s, "", "", "-")
	return sign + Pick(s,
		strconv.Itoa(s.IntN(300)),
		fmt.Sprintf("%d.%d", s.IntN(100), s.IntN(1000)),
		fmt.Sprintf("%de%d", s.IntN(1000), s.IntN(80)-40),
		fmt.Sprintf("%d.%d", s.Uint64()>>s.IntN(64), s.Uint64()),
		strconv.FormatFloat(s.Float64(), 'g', -1, 64),
		strconv.FormatFloat(math.Ldexp(1, s.IntN(200)-100), 'g', -1, 64),
		new(big.Int).Add(new(big.Int).Lsh(big.NewInt(1), Pick[uint](s, 7, 31, 32, 53, 63, 64, 100)), big.NewInt(s.Int64N(3)-1)).String(),
	)
}

// Parse reads a literal at Terraform's precision, and panics if it is malformed.
func Parse(literal string) *big.Float {
	x, _, err := big.ParseFloat(literal, 10, tfvalue.Precision, big.ToNearestEven)
	if err != nil {
		panic(err)
	}
	return x
}

// Allocated returns the bytes that the process allocates while f runs.
func Allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}
