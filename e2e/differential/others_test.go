package differential_test

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
)

func discovery(r round) {
	for _, method := range []string{"GetMetadata", "GetProviderSchema", "GetResourceIdentitySchemas", "GetFunctions"} {
		r.send(method, struct{}{}, shape{})
	}
}

func dataSource(r round) {
	const name = "broad_lookup"
	config, s := r.configFor(r.schemas.DataSourceSchemas[name])
	r.send("ValidateDataResourceConfig", tfprotov6.ValidateDataResourceConfigRequest{TypeName: name, Config: config}, s)
	r.send("ReadDataSource", tfprotov6.ReadDataSourceRequest{
		TypeName: name, Config: config, ClientCapabilities: &tfprotov6.ReadDataSourceClientCapabilities{DeferralAllowed: r.deferral},
	}, s)
}

func ephemeralResource(r round) {
	const name = "broad_token"
	config, s := r.configFor(r.schemas.EphemeralResourceSchemas[name])
	r.send("ValidateEphemeralResourceConfig", tfprotov6.ValidateEphemeralResourceConfigRequest{TypeName: name, Config: config}, s)
	a := r.send("OpenEphemeralResource", tfprotov6.OpenEphemeralResourceRequest{
		TypeName: name, Config: config, ClientCapabilities: &tfprotov6.OpenEphemeralResourceClientCapabilities{DeferralAllowed: r.deferral},
	}, s)
	a = r.send("RenewEphemeralResource", tfprotov6.RenewEphemeralResourceRequest{TypeName: name, Private: []byte(a.facts["Private"])}, s)
	r.send("CloseEphemeralResource", tfprotov6.CloseEphemeralResourceRequest{TypeName: name, Private: []byte(a.facts["Private"])}, s)
}

func functions(r round) {
	for _, name := range slices.Sorted(maps.Keys(r.schemas.Functions)) {
		f := r.schemas.Functions[name]
		parameters := slices.Clone(f.Parameters)
		if f.VariadicParameter != nil {
			parameters = append(parameters, slices.Repeat([]*tfprotov6.FunctionParameter{f.VariadicParameter}, r.g.IntN(4))...)
		}
		if r.g.oneIn(10) {
			parameters = pick(r.g, nil, append(parameters, parameters[0]))
		}
		request := tfprotov6.CallFunctionRequest{Name: name}
		for _, parameter := range parameters {
			typ := typeOf(parameter.Type)
			argument := generator{r.g.Rand, true}.value(name, typ)
			if parameter.AllowNullValue && r.g.oneIn(3) {
				argument = cty.NullVal(typ)
			}
			if parameter.AllowUnknownValues && r.g.oneIn(3) {
				argument = pick(r.g, cty.UnknownVal(typ), blur(argument))
			}
			request.Arguments = append(request.Arguments, wire(argument, typ))
		}
		r.send("CallFunction", request, shape{value: typeOf(f.Return.Type)})
	}
}

func actions(r round) {
	const name = "broad_notify"
	config, s := r.configFor(r.schemas.ActionSchemas[name].Schema)
	r.send("ValidateActionConfig", tfprotov6.ValidateActionConfigRequest{ActionType: name, Config: config}, s)
	r.send("PlanAction", tfprotov6.PlanActionRequest{
		ActionType: name, Config: config, ClientCapabilities: &tfprotov6.PlanActionClientCapabilities{DeferralAllowed: r.deferral},
	}, s)
	r.send("InvokeAction", tfprotov6.InvokeActionRequest{ActionType: name, Config: config}, s)
}

func stateStore(r round) {
	const name = "broad_store"
	config, s := r.configFor(r.schemas.StateStoreSchemas[name])
	size := 1 + r.g.IntN(8)
	r.send("ValidateStateStoreConfig", tfprotov6.ValidateStateStoreConfigRequest{TypeName: name, Config: config}, s)
	r.send("ConfigureStateStore", tfprotov6.ConfigureStateStoreRequest{
		TypeName: name, Config: config, Capabilities: &tfprotov6.ConfigureStateStoreClientCapabilities{ChunkSize: int64(size)},
	}, s)
	for range 4 {
		id := pick(r.g, "default", "staging")
		r.send("LockState", tfprotov6.LockStateRequest{TypeName: name, StateID: id, Operation: "apply"}, s)
		r.send("ReadStateBytes", tfprotov6.ReadStateBytesRequest{TypeName: name, StateID: id}, s)
		r.send("WriteStateBytes", chunks(name, id, `{"version": 4, "serial": 1}`[:1+r.g.IntN(27)], size), s)
		r.send("UnlockState", tfprotov6.UnlockStateRequest{TypeName: name, StateID: id, LockID: pick(r.g, "apply-"+id, "other")}, s)
		r.send("GetStates", tfprotov6.GetStatesRequest{TypeName: name}, s)
		if r.g.oneIn(3) {
			r.send("DeleteState", tfprotov6.DeleteStateRequest{TypeName: name, StateID: id}, s)
		}
	}
}

func chunks(store, id, state string, size int) []tfprotov6.WriteStateBytesChunk {
	var all []tfprotov6.WriteStateBytesChunk
	for part := range slices.Chunk([]byte(state), size) {
		start := int64(len(all) * size)
		all = append(all, tfprotov6.WriteStateBytesChunk{StateByteChunk: tfprotov6.StateByteChunk{
			Bytes: part, TotalLength: int64(len(state)), Range: tfprotov6.StateByteRange{Start: start, End: start + int64(len(part)) - 1},
		}})
	}
	all[0].Meta = &tfprotov6.WriteStateChunkMeta{TypeName: store, StateID: id}
	return all
}

func unknownNames(r round) {
	request := map[string]string{"TypeName": "broad_x", "TargetTypeName": "broad_x", "ActionType": "broad_x", "Name": "x"}
	methods := strings.Fields(`ValidateResourceConfig UpgradeResourceState UpgradeResourceIdentity ReadResource
		PlanResourceChange ApplyResourceChange ImportResourceState MoveResourceState GenerateResourceConfig
		ValidateDataResourceConfig ReadDataSource CallFunction ValidateListResourceConfig ListResource
		ValidateEphemeralResourceConfig OpenEphemeralResource RenewEphemeralResource CloseEphemeralResource
		ValidateActionConfig PlanAction InvokeAction`)
	if len(r.schemas.StateStoreSchemas) > 0 {
		methods = append(methods, strings.Fields(`ValidateStateStoreConfig ConfigureStateStore ReadStateBytes
			GetStates DeleteState LockState UnlockState`)...)
	}
	for _, method := range methods {
		r.send(method, request, shape{})
	}
}
