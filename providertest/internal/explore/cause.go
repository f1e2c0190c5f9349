package explore

// A cause is a kind of fault.
type cause struct {
	title, cure string
	family      family
	// distinct causes are told apart at one path, since one API often has several of them.
	distinct bool
	// spreads is set if the fault at a path explains the same fault inside it.
	spreads bool
}

// A family holds the causes that may be several symptoms of one fault.
type family int

const (
	valueFaults family = iota
	editFaults
	crashes
	conversionFaults
	unknownFaults
	contractFaults
	lifeFaults
)

// A value does not stay as it was configured.
var (
	recased = &cause{
		title: "The value comes back in another case", distinct: true,
		cure: "Set Semantic: semantic.IgnoreCase{} on the attribute, or SemanticKeys for the keys of a map. Or have a validator refuse the other case.",
	}
	reordered = &cause{
		title: "The elements come back in another order", distinct: true,
		cure: "Set Unordered on the list, or make it a set.",
	}
	nullOrEmpty = &cause{
		title: "Null and empty are mixed up", distinct: true,
		cure: "If the API has one form for both, set NullIsEmpty on the attribute. Otherwise keep them apart on the way to the API and back.",
	}
	rounded = &cause{
		title: "The number comes back rounded", distinct: true,
		cure: "Declare what the API keeps: an Int64Attribute for whole numbers, a Float32Attribute for a float32. Or have a validator refuse finer values.",
	}
	filledIn = &cause{
		title: "A value comes back where none was set",
		cure: "If the API chooses a value, make the attribute Optional and Computed, or give it that Default. " +
			"If zero or empty was configured, send it to the API, or have a validator refuse it.",
	}
	dropped = &cause{
		title: "The value does not come back",
		cure:  "Send it in Create and Update. If the API never returns it, keep the stored value in Read, or make the attribute WriteOnly.",
	}
	altered = &cause{
		title: "The value comes back changed",
		cure: "If the two mean the same, give the attribute a Semantic rule; for keys that the API adds to a map, set ServerKeys. " +
			"Otherwise correct what is sent and read, or have a validator refuse the value.",
	}
	notUpdated = &cause{
		title: "An edit does not take effect", spreads: true,
		cure: "Create handles this value and Update does not. Send it in Update, also when it is removed or empty. If the API cannot change it, add RequiresReplace.",
	}
	mispredicted = &cause{
		title: "A computed value is not as planned",
		cure: "If the value can change in an update, remove UseStateForUnknown or use UseStateUnlessChanged. " +
			"If it belongs to another element, give the list a Key. If it is a Default, make that the API's own.",
	}
	notImported = &cause{
		title: "An import does not agree with the state", spreads: true,
		cure: "Set the attribute in Read from what the API returns, and give it a Semantic rule if the API respells it. " +
			"If the API never returns it, list it in Explorer.ImportIgnore.",
	}
	importReplaces = &cause{
		title: "An import plans a replacement", spreads: true,
		cure: "Set the attribute in Read, and give it a Semantic rule if the API respells it. If the API never returns it, use RequiresReplaceUnlessImported.",
	}
	neverSettles = &cause{
		title: "The plan is never empty",
		cure: "Have plan modifiers and ModifyPlan set an unknown, or ask for replacement, only if something changes (HasChange). " +
			"If a number with a fraction brings this on, it is compared at two precisions: use a Float64Attribute.",
	}
)

// The provider fails, or breaks one of Terraform's rules.
var (
	hiddenEdit = &cause{
		title: "An edit plans no change", family: editFaults, spreads: true,
		cure: "Make the semantic rule, plan modifier or diff suppression tell the two values apart. " +
			"If they do mean the same, give the examples values that differ in meaning.",
	}
	crash = &cause{
		title: "The provider crashes", family: crashes,
		cure: "Check for null, unknown, nil and empty before using a value.",
	}
	conversionError = &cause{
		title: "A value does not fit the model", family: conversionFaults,
		cure: "Use a type that can hold every value that the schema allows, null and unknown too: types.String, types.Number, types.ListOf or the like.",
	}
	errorOnUnknown = &cause{
		title: "An unknown value is an error", family: unknownFaults,
		cure: "Have validators and ModifyPlan pass over a value that IsUnknown. They run again when it is known.",
	}
	planChanges = &cause{
		title: "The plan changes when an unknown value becomes known", family: unknownFaults,
		cure: "While an input is unknown, plan what depends on it as unknown (UseStateUnlessChanged), and ask for replacement if any value of it would.",
	}
	invalidPlan = &cause{
		title: "Terraform rejects the plan", family: contractFaults,
		cure: "Plan a configured value as it is configured or stored. To accept other spellings, use a Semantic rule; to choose a value, make the attribute Computed.",
	}
	leftUnknown = &cause{
		title: "A value is still unknown after the apply", family: contractFaults,
		cure: "Set every computed attribute in Create and Update, to null if it has no value.",
	}
	brokenContract = &cause{
		title: "The provider's answer is rejected", family: contractFaults,
		cure: "Return what the error asks for.",
	}
)

// An object is not found when it is there, or the reverse.
var (
	unreadable = &cause{
		title: "The plan after an apply fails", family: lifeFaults,
		cure: "Have Read and planning cope with whatever Create and Update accept, or have a validator refuse it.",
	}
	vanished = &cause{
		title: "Read does not find the object that was just applied", family: lifeFaults,
		cure: "Store the ID or name that the API gave the object, and look it up by that. If the API takes time to show it, wait in Create.",
	}
	importFails = &cause{
		title: "An import fails", family: lifeFaults,
		cure: "Have ImportState set all that Read needs to find the object. If the import ID has another form, give it in Explorer.ImportID.",
	}
	stillFound = &cause{
		title: "Read still finds the object after Delete", family: lifeFaults,
		cure: "Have Delete remove the object and wait until it is gone, and have Read call RemoveResource when the API no longer has it. " +
			"If such objects cannot be deleted, list the type in Explorer.Permanent.",
	}
	goneIsError = &cause{
		title: "A deleted object does not plan a create", family: lifeFaults,
		cure: "When the API no longer has the object, have Read call RemoveResource, or return typed.ErrNotFound, and report no error.",
	}
	leftBehind = &cause{
		title: "An object could not be destroyed, and is left behind", family: lifeFaults,
		cure: "Delete it by hand. Correct Delete or, if an argument protects the object, turn that off in the example and list it in Explorer.Skip.",
	}
	brokenExample = &cause{
		title: "The example does not work", family: lifeFaults,
		cure: "Give Explore configurations that apply as they are, each from an empty state.",
	}
)
