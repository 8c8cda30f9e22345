package graphtest

// Worn is the older name of Outdated.
var Worn = Outdated
