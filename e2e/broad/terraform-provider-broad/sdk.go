package main

import (
	"context"
	"fmt"
	"time"

	sdkdiag "github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdkschema "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// sdkProvider has one resource, in the shape of broad_account's first version.
func sdkProvider(resourceName string) *sdkschema.Provider {
	nothing := func(context.Context, *sdkschema.ResourceData, any) sdkdiag.Diagnostics { return nil }
	return &sdkschema.Provider{
		// The mux demands that these two equal the framework provider's.
		Schema:             map[string]*sdkschema.Schema{"region": {Type: sdkschema.TypeString, Optional: true}},
		ProviderMetaSchema: map[string]*sdkschema.Schema{"module": {Type: sdkschema.TypeString, Optional: true}},

		ResourcesMap: map[string]*sdkschema.Resource{resourceName: {
			Schema: map[string]*sdkschema.Schema{
				"name": {Type: sdkschema.TypeString, Required: true, ForceNew: true},
				"size": {Type: sdkschema.TypeString, Optional: true},
				"tags": {Type: sdkschema.TypeMap, Optional: true, Elem: &sdkschema.Schema{Type: sdkschema.TypeString}},
				"grant": {Type: sdkschema.TypeSet, Optional: true, Elem: &sdkschema.Resource{
					Schema: map[string]*sdkschema.Schema{"role": {Type: sdkschema.TypeString, Required: true}},
				}},
			},
			// Timeouts put SDKv2's own JSON into the private data, and an attribute that the framework's schema lacks into state.
			Timeouts: &sdkschema.ResourceTimeout{Create: sdkschema.DefaultTimeout(time.Minute)},
			CreateContext: func(_ context.Context, d *sdkschema.ResourceData, _ any) sdkdiag.Diagnostics {
				d.SetId(fmt.Sprint(d.Get("name")))
				return sdkdiag.FromErr(identify(d))
			},
			Identity: &sdkschema.ResourceIdentity{SchemaFunc: func() map[string]*sdkschema.Schema {
				return map[string]*sdkschema.Schema{"key": {Type: sdkschema.TypeString, RequiredForImport: true}}
			}},
			ReadContext:   nothing,
			UpdateContext: nothing,
			DeleteContext: nothing,
		}},
	}
}

func identify(d *sdkschema.ResourceData) error {
	identity, err := d.Identity()
	if err != nil {
		return err
	}
	return identity.Set("key", "north/"+d.Id())
}
