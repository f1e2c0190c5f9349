package fleet_test

import (
	"fmt"
	"testing"

	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/providertest"
	"github.com/isoform-tf/isoform/website/snippets/fleet"
)

const address = "fleet_server.web"

func config(gib int) string {
	return fmt.Sprintf(`resource "fleet_server" "web" {
		name       = "web"
		memory_mib = provider::fleet::mebibytes(%d)
	}`, gib)
}

func created(t *testing.T) *providertest.Workspace {
	t.Helper()
	w := providertest.New(t, providerserver.NewProtocol6(fleet.New()))
	w.Apply(config(2))
	return w
}

func TestImport(t *testing.T) {
	for _, how := range []providertest.Import{{ID: "web"}, {Identity: `{ name = "web" }`}} {
		created(t).Import(address, how).Attr("memory_mib").Expect("2048")
	}
}

func TestUpgrade(t *testing.T) {
	w := created(t)
	w.SetState(address, providertest.Stored{Attributes: `{"name": "web", "memory_gib": 2}`})
	if plan := w.Plan(config(2)); !plan.Empty() {
		t.Errorf("want no change, got:\n%s", plan)
	}
}

func TestResizingWarns(t *testing.T) {
	w := created(t)
	for gib, want := range map[int]int{2: 0, 4: 1} {
		if w.Plan(config(gib)); len(w.Warnings()) != want {
			t.Errorf("%d GiB gives the warnings %v, want %d", gib, w.Warnings(), want)
		}
	}
	w.Apply(config(4))
}

func TestOnlyItsReceiptCancelsAReservation(t *testing.T) {
	const reservation = `resource "fleet_reservation" "a" {}`
	w := providertest.New(t, providerserver.NewProtocol6(fleet.New()))
	w.Apply(reservation)
	w.Destroy()

	w.Apply(reservation)
	w.SetState("fleet_reservation.a", providertest.Stored{Attributes: `{}`})
	w.ExpectError("No Valid Receipt").Destroy()
	w.Forget("fleet_reservation.a")
}
