package lifecycle_test

import (
	"encoding/json"
	"slices"

	"github.com/isoform-tf/isoform/e2e/lifecycle/trial"
)

// shrink makes a trial simpler, one cut at a time, for as long as it still fails.
func shrink(t trial.Trial, fails func(trial.Trial) bool) trial.Trial {
	for progress := true; progress; {
		progress = false
		for i := 0; ; {
			var candidate trial.Trial
			if err := json.Unmarshal(must(json.Marshal(t)), &candidate); err != nil {
				panic(err)
			}
			options := cuts(&candidate)
			if i >= len(options) {
				break
			}
			options[i]()
			// A cut can make two elements of a set the same.
			candidate.Prior, candidate.Config = candidate.Schema.Tidy(candidate.Prior), candidate.Schema.Tidy(candidate.Config)
			tidyDefaults(candidate.Schema)
			if fails(candidate) {
				t, progress = candidate, true
			} else {
				i++
			}
		}
	}
	return t
}

func tidyDefaults(s *trial.Shape) {
	s.Default = s.Tidy(s.Default)
	for _, child := range s.Children() {
		tidyDefaults(child)
	}
}

// cuts returns the ways to make t simpler in place. Only one of them may be used.
func cuts(t *trial.Trial) []func() {
	all := slices.Concat(schemaCuts(t.Schema), valueCuts(t.Schema, t.Config), valueCuts(t.Schema, t.Prior))
	if t.Import {
		all = append(all, func() { t.Import = false })
	}
	return all
}

func schemaCuts(s *trial.Shape) (all []func()) {
	offer := func(applies bool, cut func()) {
		if applies {
			all = append(all, cut)
		}
	}
	for i, f := range s.Fields {
		offer(len(s.Fields) > 1 && f.Name != trial.Etag, func() { s.Fields = slices.Delete(s.Fields, i, i+1) })
	}
	offer(s.Default != nil, func() { s.Default = nil })
	offer(s.UseState, func() { s.UseState = false })
	offer(s.Replace != "", func() { s.Replace = "" })
	offer(s.NullIsEmpty, func() { s.NullIsEmpty = false })
	offer(s.Kind != trial.String && s.Kind.IsString(), func() { s.Kind = trial.String })
	for _, child := range s.Children() {
		all = append(all, schemaCuts(child)...)
	}
	return append(all, valueCuts(s, s.Default)...)
}

func valueCuts(schema *trial.Shape, v *trial.Value) (all []func()) {
	for _, at := range slots(schema, v) {
		if at.value == nil {
			continue
		}
		if at.remove != nil {
			all = append(all, at.remove)
		}
		if at.shape.Mode == trial.Optional {
			all = append(all, func() { at.set(nil) })
		}
		if at.value.Later {
			all = append(all, func() { at.set(at.shape.Resolved(at.value)) })
		}
	}
	return all
}
