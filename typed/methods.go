package typed

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/schema"
)

// The optional methods of a model. [Resource] describes them.
type (
	updater[M, C any] interface {
		Update(ctx context.Context, client C, prior M) error
	}
	planModifier[M, C any] interface {
		ModifyPlan(ctx context.Context, client C, prior M) (replace path.Paths, err error)
	}
	configValidator interface {
		ValidateConfig(ctx context.Context) error
	}
	timed     interface{ Timeouts() Timeouts }
	upgraded  interface{ UpgradeState() []Upgrade }
	annotated interface{ Annotate(schema.Fields) }
)

// has reports whether M has the method of an interface.
func has[Optional, M any]() bool { return reflect.TypeFor[M]().Implements(reflect.TypeFor[Optional]()) }

// methodOf returns the one method of an interface.
func methodOf[Optional any]() reflect.Method { return reflect.TypeFor[Optional]().Method(0) }

// checkMethods refuses what was meant to be an optional method but would never be called. The
// compiler cannot, and the cost is high: without its Update, a resource is replaced on every edit.
func (m *model) checkMethods(f *faults, optional ...reflect.Method) {
	instance := reflect.New(m.goType)
	for _, wanted := range append(optional, methodOf[annotated]()) {
		signature := wanted.Name + strings.TrimPrefix(wanted.Type.String(), "func")
		if got := instance.MethodByName(wanted.Name); got.IsValid() {
			if got.Type() != wanted.Type {
				f.add(goName(m.goType)+"."+wanted.Name, "has the wrong signature, so it would never be called. Declare it as %s.", signature)
			}
			continue
		}
		for i := range instance.NumMethod() {
			if name := instance.Type().Method(i).Name; resembles(name, instance.Method(i).Type(), wanted) {
				f.add(goName(m.goType)+"."+name, "looks like the method %s, but would never be called. Declare it as %s or, if it is a helper, unexport it.", wanted.Name, signature)
			}
		}
	}
	for _, name := range []string{"Create", "Read", "Update", "ModifyPlan"} {
		if hasValueReceiver(m.goType, name) {
			f.add(goName(m.goType)+"."+name, "has a value receiver, so what it sets would be lost. Declare it on *%s.", goName(m.goType))
		}
	}
}

// resembles reports whether a method is likely a slip for the wanted one. For Update, such are
// Updaet(ctx, client) and Modify(ctx, client, prior), but not Updated() or Archive(ctx, client).
func resembles(name string, signature reflect.Type, wanted reflect.Method) bool {
	got, meant := strings.ToLower(name), strings.ToLower(wanted.Name)
	switch {
	case got == meant:
		return true
	case signature == wanted.Type:
		// Any method may take a context and return an error. The other signatures tell by themselves.
		commonplace := wanted.Name == "ValidateConfig"
		return !commonplace || strings.HasPrefix(meant, got) || distance(got, meant) <= 2
	}
	return distance(got, meant) <= 2 && takesContext(signature) == takesContext(wanted.Type)
}

func takesContext(signature reflect.Type) bool {
	return signature.NumIn() > 0 && signature.In(0) == reflect.TypeFor[context.Context]()
}

// distance counts the letters to add, drop or change to get from a to b.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		above := slices.Clone(row)
		row[0] = i + 1
		for j := range len(b) {
			change := above[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, above[j+1]+1, row[j]+1)
		}
	}
	return row[len(b)]
}

// hasValueReceiver passes over a promoted method, whose receiver reflection does not tell.
func hasValueReceiver(model reflect.Type, name string) bool {
	for i := range model.NumField() {
		if f := model.Field(i); f.Anonymous {
			if _, promoted := f.Type.MethodByName(name); promoted {
				return false
			}
		}
	}
	_, found := model.MethodByName(name)
	return found
}
