// Package explore runs providertest.Explore on providers that are built with terraform-plugin-framework and with SDKv2.
package explore
