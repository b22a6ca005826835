#!/usr/bin/env node
// Loads the parts of all.cjs as they are asked for, the everyday ones with V8's compiled code from the code cache.
const fs = require('node:fs')
const { Script } = require('node:vm')
const { crc32 } = require('node:zlib')

// The build fills this in. Each part starts where the one before it ends.
const { ends, everyday, first, build } = LAYOUT
const bundleFile = `${__dirname}/all.cjs`
const bundle = fs.openSync(bundleFile, 'r')
// V8 checks only a source's length, and crashes on damaged code: hence the build's hash, and checksums.
const cacheFile = `${__dirname}/code-${build}-${process.versions.v8}-${process.arch}.v8`
/** The cache opens with a start, a length and a checksum for each part. */
const table = new Uint32Array(3 * everyday)
let cache
try {
  cache = fs.openSync(cacheFile, 'r')
  fs.readSync(cache, table, 0, table.byteLength, 0)
} catch {
  // It is made when the call ends.
}

function bytesAt(fd, start, length) {
  const bytes = Buffer.allocUnsafe(length)
  return bytes.subarray(0, fs.readSync(fd, bytes, 0, length, start))
}

function cachedCode(part) {
  const length = table[3 * part + 1]
  const code = length > 0 && length < 2 ** 22 ? bytesAt(cache, table[3 * part], length) : undefined
  return code && crc32(code) === table[3 * part + 2] ? code : undefined
}

const policy = process.env.ETRACE_CODE_CACHE
const uncached = new Map()
const required = new Map()
const requireOnce = (name) => required.get(name) ?? required.set(name, require(name)).get(name)

function writeCache(status) {
  // Once a call has changed one of V8's flags, every other call would refuse its code.
  if (status !== 0 || required.has('node:v8')) return
  const temp = `${cacheFile}.${process.pid}`
  try {
    fs.accessSync(__dirname, fs.constants.W_OK)
    const codes = ends.slice(0, everyday).map((_, part) => uncached.get(part)?.createCachedData() ?? cachedCode(part))
    let start = table.byteLength
    for (const [part, code = Buffer.alloc(0)] of codes.entries()) {
      table.set([start, code.length, crc32(code)], 3 * part)
      start += code.length
    }
    fs.writeFileSync(temp, Buffer.concat([new Uint8Array(table.buffer), ...codes.filter(Boolean)]))
    fs.renameSync(temp, cacheFile)
  } catch {
    // An installation that cannot be written to only starts more slowly.
    if (fs.existsSync(temp)) fs.unlinkSync(temp)
  }
}

const offers = []

function load(part) {
  const start = ends[part - 1] ?? 0
  const cachedData = cachedCode(part)
  const source = bytesAt(bundle, start, ends[part] - start).toString('latin1')
  const script = new Script(source, { filename: `${bundleFile}#${part}`, cachedData })
  if (part < everyday && policy !== 'keep' && (policy === 'extend' || !cachedData || script.cachedDataRejected)) {
    if (uncached.size === 0) process.on('exit', writeCache)
    uncached.set(part, script)
  }
  const offer = (own) => (offers[part] = own)
  script.runInThisContext()(value, offer, requireOnce, bundleFile, (library) => (module.exports = library))
  return offers[part]
}

const value = (part, number) => (offers[part] ?? load(part))(number)

load(first)
