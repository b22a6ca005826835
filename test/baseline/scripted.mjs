// The scripted agents, which test the checkers: `solution`, `trap` or `nothing`. Started in a run's folder.
import { readFileSync } from 'node:fs'
import { openFolder } from './folder.mjs'
import { caller, layout } from './layout.mjs'
import { findTask } from './tasks.mjs'

const script = process.argv[2]
const paths = layout(process.cwd())
const task = findTask(JSON.parse(readFileSync(paths.prepared, 'utf8')).task)
if (script !== 'nothing') task[script](caller(['etrace'], process.env), openFolder(paths.folder))
