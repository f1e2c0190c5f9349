package types_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/types"
)

// A listener is a Listener as Terraform sends it, with nulls and unknowns.
type (
	listener struct {
		Name    types.String         `tfsdk:"name"`
		Port    types.Int64          `tfsdk:"port"`
		Targets types.ListOf[target] `tfsdk:"targets"`
		Tags    types.MapOf[*string] `tfsdk:"tags"`
	}
	target struct {
		ID     types.String `tfsdk:"id"`
		Weight types.Number `tfsdk:"weight"`
	}
	Listener struct {
		Name    string            `tfsdk:"name"`
		Port    int64             `tfsdk:"port"`
		Targets []Target          `tfsdk:"targets"`
		Tags    map[string]string `tfsdk:"tags"`
	}
	Target struct {
		ID     string  `tfsdk:"id"`
		Weight float64 `tfsdk:"weight"`
	}
)

func TestEditKeepsWhatItDoesNotTouch(t *testing.T) {
	received := listener{
		Name:    types.StringUnknown(),
		Targets: listOf(target{ID: str("a")}, target{ID: str("b"), Weight: types.NumberUnknown()}),
		Tags:    types.NewMap(map[string]*string{"k": nil}),
	}
	const a, b = `{"id":"a","weight":<null>}`, `{"id":"b","weight":<unknown>}`
	show := func(name, port, tags string, targets ...string) string {
		return fmt.Sprintf(`{"name":%s,"port":%s,"tags":{%s},"targets":[%s]}`, name, port, tags, strings.Join(targets, ","))
	}
	withTargets := func(targets ...string) string { return show("<unknown>", "<null>", `"k":<null>`, targets...) }
	for name, tt := range map[string]struct {
		edit func(*Listener)
		want string
	}{
		"nothing":            {func(*Listener) {}, withTargets(a, b)},
		"an unknown":         {func(l *Listener) { l.Name = "web" }, show(`"web"`, "<null>", `"k":<null>`, a, b)},
		"a null":             {func(l *Listener) { l.Port = 80 }, show("<unknown>", "80", `"k":<null>`, a, b)},
		"a new map entry":    {func(l *Listener) { l.Tags["j"] = "" }, show("<unknown>", "<null>", `"j":"","k":<null>`, a, b)},
		"a deleted entry":    {func(l *Listener) { delete(l.Tags, "k") }, show("<unknown>", "<null>", "", a, b)},
		"a field in a slice": {func(l *Listener) { l.Targets[1].ID = "c" }, withTargets(a, `{"id":"c","weight":<unknown>}`)},
		"a reversed slice":   {func(l *Listener) { slices.Reverse(l.Targets) }, withTargets(b, a)},
		"a shortened slice":  {func(l *Listener) { l.Targets = l.Targets[1:] }, withTargets(b)},
		"a longer slice": {
			func(l *Listener) { l.Targets = slices.Insert(l.Targets, 0, Target{ID: "z"}) },
			withTargets(`{"id":"z","weight":0}`, a, b),
		},
	} {
		t.Run(name, func(t *testing.T) {
			l := as[types.ListOf[Listener]](t, listOf(received))
			for want, got := range map[string]attr.Value{
				"list [%s]":      l.Edit(func(_ int, e *Listener) { tt.edit(e) }),
				"again [%s]":     l.Edit(func(_ int, e *Listener) { tt.edit(e) }).Edit(func(int, *Listener) {}),
				"set [%s]":       as[types.SetOf[Listener]](t, setOf(received)).Edit(tt.edit),
				`map {"key":%s}`: as[types.MapOf[Listener]](t, types.NewMap(map[string]listener{"key": received})).Edit(func(_ string, e *Listener) { tt.edit(e) }),
				"object %s":      as[types.ObjectOf[Listener]](t, types.NewObject(&received)).Edit(tt.edit),
			} {
				kind, form, _ := strings.Cut(want, " ")
				if want := fmt.Sprintf(form, tt.want); strings.ReplaceAll(got.String(), ".000000", "") != want {
					t.Errorf("%s:\n got %s\nwant %s", kind, got, want)
				}
			}
			if l.String() != "["+withTargets(a, b)+"]" {
				t.Errorf("the original became %s", l)
			}
		})
	}
}

func TestEditOfWholeElements(t *testing.T) {
	absent := as[types.ListOf[Rule]](t, listOf(types.ObjectOf[Rule]{}, types.Unknown[types.ObjectOf[Rule]]()))
	words := as[types.SetOf[string]](t, setOf(str("a"), str("A"), types.StringUnknown()))
	var kept *Rule
	edited := listOf(Rule{Port: 1}).Edit(func(_ int, r *Rule) { kept = r })
	kept.Port = 2
	for want, got := range map[string]attr.Value{
		`[<null>,<unknown>]`: absent.Edit(func(int, *Rule) {}),
		`[{"hosts":<null>,"port":1},{"hosts":<unknown>,"port":2}]`: absent.Edit(func(i int, r *Rule) { r.Port = int64(i + 1) }),
		`["A",<unknown>]`:             words.Edit(func(s *string) { *s = strings.ToUpper(*s) }),
		`{"a":"a1","b":"b2"}`:         types.NewMap(map[string]string{"a": "1", "b": "2"}).Edit(func(key string, s *string) { *s = key + *s }),
		`[{"hosts":<null>,"port":1}]`: edited,
		`<null>`:                      types.ObjectOf[Rule]{}.Edit(func(r *Rule) { r.Port = 1 }),
		`<unknown>`:                   types.Unknown[types.SetOf[int]]().Edit(func(n *int) { *n = 1 }),
	} {
		if got.String() != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestEditKeepsDigitsAndHidesNoFault(t *testing.T) {
	precise := target{Weight: number("0.33333333333333333333333")}
	targets := as[types.ListOf[Target]](t, listOf(precise))
	precise.ID = str("a")
	got, diags := types.As[types.ListOf[target]](t.Context(), targets.Edit(func(_ int, e *Target) { e.ID = "a" }))
	if diags != nil || !got.Equal(listOf(precise)) {
		t.Errorf("got %s, %v", got, diags)
	}
	_, diags = targets.Edit(func(_ int, e *Target) { e.Weight = math.NaN() }).ToListValue(t.Context())
	if !strings.Contains(fmt.Sprint(diags), "NaN") {
		t.Errorf("got %v, want an error about NaN", diags)
	}
}

func TestAtAllAndGet(t *testing.T) {
	l, m := listOf([]string{"a"}, []string{"b"}), types.NewMap(map[string][]string{"\u00e9": {"b"}, "a": {"a"}})
	l.At(0)[0] = "evil"
	for _, element := range m.All() {
		element[0] = "evil"
		break
	}
	for _, tt := range [][2]string{
		{fmt.Sprint(l.At(0), l.At(1)), "[a] [b]"},
		{fmt.Sprint(maps.Collect(l.All())), "map[0:[a] 1:[b]]"},
		{fmt.Sprint(maps.Collect(m.All())), "map[a:[a] \u00e9:[b]]"},
		{fmt.Sprint(slices.Collect(setOf(2, 1, 2).All())), "[2 1]"},
		{fmt.Sprint(slices.Collect(types.Unknown[types.SetOf[int]]().All())), "[]"},
		{fmt.Sprint(m.Get("a")), "[a] true"},
		{fmt.Sprint(m.Get("e\u0301")), "[b] true"},
		{fmt.Sprint(m.Get("A")), "[] false"},
		{fmt.Sprint(types.MapOf[int]{}.Get("a")), "0 false"},
	} {
		if tt[0] != tt[1] {
			t.Errorf("got %s, want %s", tt[0], tt[1])
		}
	}
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, "At(0) of a list that is null") {
			t.Errorf("got %s", got)
		}
	}()
	types.ListOf[int]{}.At(0)
}
