package tfvalue

var CheckSharing = checkSharing
