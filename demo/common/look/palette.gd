extends RefCounted
## The colours that have a meaning. Scenery colours are in the materials beside this file.

const CALM := Color("8fb4e8")
const SUSPICIOUS := Color("ffc94d")
const ALERT := Color("ff5a5f")
const SEARCHING := Color("c792ff")
const PLAYER := Color("40d9b8")
