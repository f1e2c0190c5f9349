package typed

import (
	"context"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/helper/timeouts"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/resource"
)

// identified is a resource whose model has identity fields. It is a type of its own because the
// mere presence of IdentitySchema declares an identity.
type identified[M Managed[C], C any] struct{ *managed[M, C] }

func (r identified[M, C]) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	def := r.define()
	resp.IdentitySchema, resp.Diagnostics = def.identity.schema, def.Errors()
}

// ImportState puts the identity's attributes in the state. The Read that follows does the rest,
// and gives an object that was imported by ID its identity, as the API spells it.
func (r *managed[M, C]) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	def := r.define()
	if len(def.identity.names) == 0 {
		resp.Diagnostics.AddError("Resource Import Not Implemented",
			fmt.Sprintf("%s cannot be imported. The provider must tag the fields that name an object as identity.", r.name))
		return
	}
	if !r.connected {
		r.name.about(importing, req.ID, &resp.Diagnostics).check(ctx, errNoClient)
		return
	}
	if req.ID == "" && !req.Identity.Raw.IsNull() {
		def.importByIdentity(ctx, r.name, req.Identity.Raw, resp)
	} else {
		def.importByID(ctx, r.name, req.ID, resp)
	}
	if def.configurableTimeouts {
		timeouts.Import(ctx, resp)
	}
}

func (d *definition) importByID(ctx context.Context, name *typeName, id string, resp *resource.ImportStateResponse) {
	values, err := d.identity.parseID(ctx, d.schema, id)
	if err != nil {
		resp.Diagnostics.AddError("Invalid Import ID",
			fmt.Sprintf("The ID %q does not name a %s: %v. Write it in the form %s.", id, name, err, d.identity.form()))
		return
	}
	for attribute, value := range values {
		resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root(attribute), value)...)
	}
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, importedByID, []byte("true"))...)
}

// importedByID is a key of private state that stands from an import by ID to the Read after it.
const importedByID = "typed/imported_by_id"

// takeImportedByID reports whether this is the Read after an import by ID, and removes the key.
func takeImportedByID(ctx context.Context, private *resource.PrivateData) bool {
	mark, _ := private.GetKey(ctx, importedByID) // only a reserved key fails
	if mark != nil {
		private.SetKey(ctx, importedByID, nil)
	}
	return mark != nil
}

// explain shows how an import ID that named no object was read. A URL, or an ID in quotation marks
// or with a part too many, has a form that could be right, and Terraform says only that nothing exists.
func (id identity) explain(object tftypes.Value) error {
	parts := make([]string, len(id.names))
	for i, name := range id.names {
		text, _ := format(attributesOf(object)[name])
		parts[i] = fmt.Sprintf("%s %q", name, text)
	}
	return fmt.Errorf("no object has %s; write the ID in the form %s", strings.Join(parts, " and "), id.form())
}

// form shows the parts of an import ID, as in owner/name.
func (id identity) form() string { return strings.Join(id.names, "/") }

func (d *definition) importByIdentity(ctx context.Context, name *typeName, given tftypes.Value, resp *resource.ImportStateResponse) {
	if missing, found := d.identity.lacking(given); found {
		resp.Diagnostics.AddError("Invalid Import Identity",
			fmt.Sprintf("The identity does not name a %s: %s is missing. Set it in the import block.", name, missing))
		return
	}
	resp.State.Raw = objectOf(ctx, d.schema, attributesOf(given))
}
