// The least that a call must do for an edit to any old note to count: the size and times of each.
const { readdirSync, statSync } = require('node:fs')

const folder = process.argv[2]
for (const name of readdirSync(folder)) statSync(`${folder}/${name}`)
