#!/usr/bin/env node
// Runs a bundle with V8's compiled code for it, which halves a command's time. The build fills in the capitals.
const fs = require('node:fs')
const { Script } = require('node:vm')
const { crc32 } = require('node:zlib')

const main = `${__dirname}/all.cjs`
// V8 checks only the source's length, and crashes on a damaged cache: hence the build's hash, and a checksum.
const cache = `${__dirname}/code-BUILD_HASH-${process.versions.v8}-${process.arch}.v8`

function readCache() {
  try {
    const bytes = fs.readFileSync(cache)
    return bytes.readUInt32LE() === crc32(bytes.subarray(4)) ? bytes.subarray(4) : undefined
  } catch {
    return undefined
  }
}

function writeCache() {
  const temp = `${cache}.${process.pid}`
  try {
    fs.accessSync(__dirname, fs.constants.W_OK)
    const code = script.createCachedData()
    const checksum = Buffer.alloc(4)
    checksum.writeUInt32LE(crc32(code))
    fs.writeFileSync(temp, Buffer.concat([checksum, code]))
    fs.renameSync(temp, cache)
  } catch {
    // An installation that cannot be written to only starts more slowly.
    if (fs.existsSync(temp)) fs.unlinkSync(temp)
  }
}

const cachedData = readCache()
const script = new Script(fs.readFileSync(main, 'latin1'), { filename: main, cachedData })
const policy = process.env.ETRACE_CODE_CACHE ?? (cachedData && !script.cachedDataRejected ? 'keep' : 'extend')
if (policy === 'extend') process.on('exit', (code) => code === 0 && writeCache())
script.runInThisContext()(require, main)
