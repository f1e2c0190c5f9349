package differential_test

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/e2e/differential/rpc"
)

// exchange is one call with both answers.
type exchange struct {
	method, fault string
	peer, ours    answer
}

func (e exchange) in(methods string) bool { return slices.Contains(strings.Fields(methods), e.method) }

func (d difference) added(part string) bool { return d.Peer == "" && strings.Contains(d.Key, part) }

func (d difference) dropped(part string) bool { return d.Ours == "" && strings.Contains(d.Key, part) }

// allowances are the differences that may turn up in any call, under their names on the manual's
// switching page.
var allowances = map[string]func(exchange, difference) bool{
	"Panics become diagnostics": func(e exchange, _ difference) bool {
		return e.peer.facts[rpc.Crash] != "" && e.ours.failed()
	},
	"Inconsistent results are explained": func(_ exchange, d difference) bool {
		return d.added(`WARNING "Result Differs From Plan"`)
	},
	"No warning is dropped": func(e exchange, d difference) bool {
		chunkForIt := e.in("ReadStateBytes") && strings.Contains(e.fault, "warning") && d == difference{"Chunks[0]", "", "sent"}
		return d.added(` warns"`) || chunkForIt || e.fault == "configure warning" && strings.HasSuffix(d.Key, "response.Diagnostics")
	},
	"Deferral drops nothing": func(e exchange, d difference) bool {
		if e.fault == "planned deferral" && e.in("PlanResourceChange") {
			return d.added("Deferred.")
		}
		return e.peer.facts["Deferred.Reason"] == tfprotov6.DeferredReasonProviderConfigUnknown.String() &&
			e.in("ReadResource PlanResourceChange") && (d.added("Identity.") || d.added("Private"))
	},
	"Configuration generation is offered": func(_ exchange, d difference) bool {
		return d.added("ServerCapabilities.GenerateResourceConfig")
	},
	"Write-only values never come back": func(_ exchange, d difference) bool {
		return d.Ours == "null" && (strings.HasSuffix(d.Key, ".password") || strings.HasSuffix(d.Key, ".key"))
	},
	"A removed resource needs no identity": func(e exchange, d difference) bool {
		return e.ours.facts["NewState"] == "null" && e.in("ReadResource") && d.dropped("ERROR") && strings.Contains(d.Key, "Identity")
	},
	"An identity that was not sent is not demanded": func(e exchange, d difference) bool {
		missing := func(operation string) bool { return d.dropped("Missing Resource Identity After " + operation) }
		peerCrashed := e.fault == "nil identity" && e.peer.facts[rpc.Crash] != ""
		return e.in("ReadResource ApplyResourceChange") && (missing("Read") || missing("Update") || peerCrashed)
	},
	"Errors point inside collections": func(e exchange, d difference) bool {
		if e.peer.facts[`Diagnostics: ERROR "Unable to Convert Attribute Path" at `] != "" { // the peer gave up at an element of a set
			return e.ours.failed()
		}
		for outer := range e.peer.facts {
			for inner := range e.ours.facts {
				if strings.Contains(outer, "Configuration Read Error") && strings.HasPrefix(inner, outer+".") && (d.Key == outer || d.Key == inner) {
					return true
				}
			}
		}
		return false
	},
	"Unknown blocks are not entered": func(e exchange, d difference) bool {
		const unknown = `Diagnostics: WARNING "validate options as options: basetypes.ObjectValue <unknown>" at AttributeName("options")`
		return e.ours.facts[unknown] != "" && d.dropped("validate options.mode")
	},
	"Elements are validated early": func(e exchange, d difference) bool {
		return e.in("ValidateResourceConfig") && d.added(`"Invalid JSON String Value" at AttributeName("json_list").`)
	},
	"Actions take write-only values": func(e exchange, d difference) bool {
		return e.in("ValidateActionConfig") && d.dropped("WriteOnly Attribute Not Allowed")
	},
}

func TestTheManualListsEveryDifference(t *testing.T) {
	page := string(must(os.ReadFile("../../website/docs/switching.md")))
	names := append(slices.Collect(maps.Keys(allowances)), numbers)
	for _, d := range decisions {
		names = append(names, d.name)
	}
	for _, name := range names {
		if !strings.Contains(page, "| "+name+" |") {
			t.Errorf("the switching page has no row %q", name)
		}
	}
}

// undecided returns the differences that core would notice and that the manual does not list.
func (e exchange) undecided() []difference {
	// Core reads nothing but the errors of these, once they have failed.
	void := e.peer.failed() && e.in(`GetMetadata GetProviderSchema GetResourceIdentitySchemas GetFunctions CallFunction
		ValidateProviderConfig ConfigureStateStore GetStates LockState`)
	return slices.DeleteFunc(compare(e.peer, e.ours), func(d difference) bool {
		for _, allows := range allowances {
			if allows(e, d) {
				return true
			}
		}
		if d == (difference{"Configure response.Secrets", "", "[]"}) { // a field that the peer lacks, left unset
			return true
		}
		return void && !strings.HasPrefix(d.Key, "Diagnostics") && d.Key != "Error"
	})
}
