package lifecycle_test

import (
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/e2e/lifecycle/trial"
	"github.com/isoform-tf/isoform/providertest"
)

// disks is a schema with one set. Its elements are written as "name kind size id", in which a dash
// is null and a question mark makes a value unknown at first.
func disks(name trial.Mode) *trial.Shape {
	return &trial.Shape{Kind: trial.Object, Fields: []*trial.Shape{{
		Name: "disks", Kind: trial.Set, Mode: trial.Required,
		Elem: &trial.Shape{Kind: trial.Object, Fields: []*trial.Shape{
			{Name: "name", Kind: trial.String, Mode: name},
			{Name: "kind", Kind: trial.String, Mode: trial.Optional, Replace: trial.Always},
			{Name: "size", Kind: trial.Int, Mode: trial.Optional},
			{Name: "id", Kind: trial.String, Mode: trial.Either, UseState: true},
		}},
	}}}
}

func parseDisks(text string) *trial.Value {
	set := new(trial.Value)
	for disk := range strings.SplitSeq(text, ",") {
		item := &trial.Value{Parts: map[string]*trial.Value{}}
		for i, word := range strings.Fields(disk) {
			if text, unknown := strings.CutSuffix(word, "?"); text != "-" {
				item.Parts[[]string{"name", "kind", "size", "id"}[i]] = &trial.Value{Text: text, Later: unknown}
			}
		}
		set.Items = append(set.Items, item)
	}
	return &trial.Value{Parts: map[string]*trial.Value{"disks": set}}
}

func TestOracleKnowsTheRightAction(t *testing.T) {
	for _, c := range []struct {
		edit          string
		name          trial.Mode
		prior, config string
		want          providertest.Action
	}{
		{"none", trial.Required, "a ssd 1 x, b hdd 2 y", "b hdd 2, a ssd 1", providertest.NoOp},
		{"the only size", trial.Optional, "- ssd 1 x", "- ssd 2", providertest.Update},
		{"the only kind is removed", trial.Optional, "- ssd 1 x", "- - 1", providertest.Replace},
		{"every size", trial.Optional, "- ssd 1 x, - hdd 2 y", "- hdd 3, - ssd 4", providertest.Update},
		{"a name", trial.Required, "a ssd 1 x, b hdd 2 y", "c ssd 1, b hdd 2", providertest.Update},
		{"named disks swap kinds", trial.Required, "a ssd 1 x, b hdd 1 y", "a hdd 1, b ssd 1", providertest.Replace},
		{"a name is unknown", trial.Required, "a ssd 1 x", "a? ssd 1", providertest.Update},
		{"a kind is unknown", trial.Required, "a ssd 1 x", "a ssd? 1", providertest.Replace},
		{"one is added without a kind", trial.Required, "a ssd 1 x", "a ssd 1, b - 1", providertest.Update},
		{"one is added with a kind", trial.Required, "a ssd 1 x", "a ssd 1, b ssd 1", providertest.Replace},
		{"one is removed", trial.Required, "a ssd 1 x, b hdd 2 y", "b hdd 2", providertest.Update},
	} {
		if got := goalOf(disks(c.name), parseDisks(c.config), false).action(parseDisks(c.prior)); got != c.want {
			t.Errorf("%s: the oracle asks for %s, want %s", c.edit, got, c.want)
		}
	}
}

func TestOracleChecksTheState(t *testing.T) {
	edit := trial.Trial{Schema: disks(trial.Required), Prior: parseDisks("a ssd 1 x, b ssd 2 y"), Config: parseDisks("a ssd 3, b ssd 4")}
	for after, want := range map[string]grade{
		"b ssd 4 y, a ssd 3 x": right,
		"a ssd 3 x, b ssd 2 y": wrong, // an edit is hidden
		"a ssd 3 x, b ssd 4 z": wrong, // an id is lost
		"a ssd 3 y, b ssd 4 x": wrong, // the ids are swapped
	} {
		if got := judge(edit, trial.Outcome{Action: providertest.Update, Before: edit.Prior, After: parseDisks(after)}); got.grade != want {
			t.Errorf("the state %q gets %v, want grade %d", after, got, want)
		}
	}
}
