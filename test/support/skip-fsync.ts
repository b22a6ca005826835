/**
 * Waiting for the disk guards against a power cut, which no test in this process can see.
 * The built command still waits, and `store/durable.test.ts` checks that it does.
 */
import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'

// A closed or wrong descriptor still fails.
fs.fsyncSync = (fd) => void fs.fstatSync(fd)
syncBuiltinESMExports()
