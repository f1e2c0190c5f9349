package typed

import (
	"context"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/provider"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/schema"
)

// settings is all that a model says about the provider block.
type settings struct {
	*model
	faults

	// fallbacks are the attributes with an env tag.
	fallbacks []fallback
}

// fallback is a setting that an environment variable can give.
type fallback struct {
	schema.Attribute
	name, variable string
}

var (
	variableName = regexp.MustCompile(`^[^\s=,;$%\x60]+$`)
	// Windows' set command and Docker's env files keep the quotation marks that a Unix shell drops.
	quoted = regexp.MustCompile(`(?s)^["'“‘].*["'”’]$`)
)

func defineSettings[S any]() *settings {
	s := new(settings)
	if s.model = inputModelOf[S](&s.faults); s.model == nil {
		return s
	}
	for _, f := range slices.Concat(s.members, s.others) {
		switch variable, found := f.tag("env"); {
		case !found:
		case s.schema.Attributes[f.name] == nil:
			s.add(f.label, "has an env tag, but is not an attribute. Make it one, or drop the tag.")
		case !variableName.MatchString(variable):
			s.add(f.label, `has the env tag %q. Give it the name of one variable, as in env:"ACME_TOKEN".`, variable)
		default:
			s.fallbacks = append(s.fallbacks, fallback{s.schema.Attributes[f.name], f.name, variable})
		}
	}
	return s
}

// served returns the schema as Terraform is to see it, which must not demand what the environment
// can give. If describe is set, the descriptions tell the variables and the defaults.
func (s *settings) served(ctx context.Context, describe bool) schema.Schema {
	served := s.schema
	served.Attributes = maps.Clone(served.Attributes)
	for _, f := range s.fallbacks {
		served.Attributes[f.name] = edited(f.Attribute, func(d draft) {
			sentence := "Can also be set with the environment variable `" + f.variable + "`."
			if f.IsRequired() {
				d.makeOptional()
				sentence = "Required, unless the environment variable `" + f.variable + "` is set."
			}
			if describe {
				d.describe(sentence)
			}
		})
	}
	return withoutDefaults(ctx, served, describe)
}

// withEnvironment returns a configuration in which the variables stand in for the settings that
// are null, and the fallbacks that it has used.
func (s *settings) withEnvironment(ctx context.Context, config tftypes.Value, diags *diag.Diagnostics) (_ tftypes.Value, used []fallback) {
	values := map[string]tftypes.Value{}
	maps.Copy(values, attributesOf(config))
	for _, f := range s.fallbacks {
		text := trim(os.Getenv(f.variable))
		switch {
		case !values[f.name].IsNull():
		case text != "":
			v, err := f.parse(ctx, text)
			if err != nil {
				diags.AddAttributeError(path.Root(f.name), "Invalid Provider Setting",
					fmt.Sprintf("%s comes from the environment variable %s, which %v.", f.name, f.variable, err))
				continue
			}
			values[f.name], used = v, append(used, f)
			if quoted.MatchString(text) {
				diags.AddAttributeWarning(path.Root(f.name), "Provider Setting in Quotation Marks",
					fmt.Sprintf("%s comes from the environment variable %s, whose value has quotation marks around it. "+
						"They count as part of the value, so remove them unless that is meant.", f.name, f.variable))
			}
		case f.IsRequired():
			diags.AddAttributeError(path.Root(f.name), "Missing Provider Setting",
				fmt.Sprintf("%s is not set. Set it in the provider block, or set the environment variable %s.", f.name, f.variable))
		}
	}
	return objectOf(ctx, s.schema, values), used
}

func (f fallback) parse(ctx context.Context, text string) (tftypes.Value, error) {
	value, err := parse(ctx, f.GetType(), text)
	if err != nil {
		return tftypes.Value{}, err
	}
	return value.ToTerraformValue(ctx)
}

// secrets returns the texts that lie in a sensitive attribute of a configuration or its defaults.
// The server knows only those of the provider block.
func (s *settings) secrets(ctx context.Context, config tftypes.Value) (secrets []string) {
	if filled, err := withDefaults(ctx, s.schema, config); err == nil { // reported when the settings are read
		config = filled
	}
	_ = tftypes.Walk(config, func(p *tftypes.AttributePath, part tftypes.Value) (bool, error) {
		text, isScalar := format(part)
		for steps := p.Steps(); isScalar && len(steps) > 0; steps = steps[:len(steps)-1] {
			if a, _ := s.schema.AttributeAtTerraformPath(ctx, tftypes.NewAttributePathWithSteps(steps)); a != nil && a.IsSensitive() {
				secrets = append(secrets, text)
			}
		}
		return true, nil
	}) // cannot fail, as the function does not
	return secrets
}

// validateEnvironment runs the provider's validators on a configuration that the environment has
// completed. Terraform has had them check only the provider block.
func validateEnvironment(ctx context.Context, p provider.Provider, config tftypes.Value) (diags diag.Diagnostics) {
	encoded, err := tfprotov6.NewDynamicValue(config.Type(), config)
	var resp *tfprotov6.ValidateProviderConfigResponse
	if err == nil {
		resp, err = providerserver.NewProtocol6(p)().ValidateProviderConfig(ctx, &tfprotov6.ValidateProviderConfigRequest{Config: &encoded})
	}
	if err != nil {
		diags.AddError("Invalid Provider Setting", fmt.Sprintf("The settings from the environment cannot be checked: %v. Set them in the provider block.", err))
		return diags
	}
	for _, d := range resp.Diagnostics {
		if d.Severity != tfprotov6.DiagnosticSeverityError {
			continue
		}
		if steps := d.Attribute.Steps(); len(steps) > 0 {
			name, _ := steps[0].(tftypes.AttributeName)
			diags.AddAttributeError(path.Root(string(name)), d.Summary, d.Detail)
		} else {
			diags.AddError(d.Summary, d.Detail)
		}
	}
	return diags
}

// nameSources tells the reader of each diagnostic about a setting which variable gave its value.
func nameSources(diags diag.Diagnostics, used []fallback) {
	for i, d := range diags {
		located, ok := d.(diag.DiagnosticWithPath)
		if !ok || d.Severity() != diag.SeverityError {
			continue
		}
		for _, f := range used {
			if steps := located.Path().Steps(); len(steps) > 0 && steps[0].Equal(path.PathStepAttributeName(f.name)) {
				diags[i] = diag.NewAttributeErrorDiagnostic(located.Path(), d.Summary(),
					fmt.Sprintf("%s\n\n%s comes from the environment variable %s.", d.Detail(), f.name, f.variable))
			}
		}
	}
}
