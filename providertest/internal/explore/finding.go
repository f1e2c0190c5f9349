package explore

import (
	"fmt"
	"slices"
	"strings"
)

// A problem is a symptom that one step showed.
type problem struct {
	cause *cause
	// name is the attribute to blame, or empty for the resource as a whole.
	name   string
	detail string
	// signature is set if name is only a guess: the attribute that was being varied.
	// Problems with one signature, such as the line of a crash, have one cause.
	signature string
}

// explains reports whether q is the fault p over again.
func (p problem) explains(q problem) bool {
	switch {
	case p.cause.family != q.cause.family:
		return false
	case p.signature != "" && p.signature == q.signature:
		return true
	case p.cause == q.cause:
		return p.name == q.name || p.cause.spreads && p.name != "" && within(q.name, p.name)
	default:
		return p.name == q.name && p.cause.family == valueFaults && (!p.cause.distinct || !q.cause.distinct)
	}
}

// A Finding is one fault of a provider.
type Finding struct {
	problem
	resourceType string
	// also holds other names with which the same signature showed.
	also []string
	// origin says what was being tried, and steps lead from an empty state to the problem.
	origin, varied string
	steps          []step
	// recipe is the steps in words.
	recipe string
}

// String gives the path, what went wrong, the cure and the configurations that show it.
func (f *Finding) String() string {
	paragraphs := []string{f.detail}
	if len(f.also) > 0 {
		paragraphs = append(paragraphs, "The same happens with "+strings.Join(f.also, ", ")+".")
	}
	paragraphs = append(paragraphs, "Cure: "+f.cause.cure, "Found in "+f.origin+".", f.recipe)
	paragraphs = slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" })
	return fmt.Sprintf("%s: %s\n%s", join(f.resourceType, f.name), f.cause.title, indent(strings.Join(paragraphs, "\n")))
}

func indent(text string) string {
	return "  " + strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\n  ")
}

// findings holds one finding per cause.
type findings []*Finding

// absorb reports whether one of the findings explains f, and makes that one mention it.
func (all findings) absorb(f *Finding) bool {
	i := slices.IndexFunc(all, func(known *Finding) bool {
		return known.resourceType == f.resourceType && known.explains(f.problem)
	})
	if i < 0 {
		return false
	}
	// What the example itself shows, every variation of it shows too.
	if known := all[i]; known.signature != "" && known.varied != "" {
		for _, name := range append([]string{f.name}, f.also...) {
			if !related(name, known.name) && !slices.Contains(known.also, name) {
				known.also = append(known.also, name)
			}
		}
	}
	return true
}

// add records f unless it is known, and drops the findings that it explains.
func (all *findings) add(f *Finding) {
	if !all.absorb(f) {
		*all = append(slices.DeleteFunc(*all, findings{f}.absorb), f)
	}
}
