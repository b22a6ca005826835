/** Files in the age format, as streams. */
import { Readable } from 'node:stream'
import { Decrypter, Encrypter } from 'age-encryption'
import { EtraceError, systemCode } from '../core/errors.ts'

/** scrypt takes 128 MB at 17, and twice that at age's own 18. */
const WORK_FACTOR = 17

const webStream = (chunks: AsyncIterable<Buffer>) =>
  Readable.toWeb(Readable.from(chunks, { highWaterMark: 1 }), {
    strategy: { highWaterMark: 1 },
  }) as ReadableStream<Uint8Array>

/** To the recipients, or else with the passphrase. A bad recipient is refused at once. */
export function encrypter(recipients: string[], passphrase = '') {
  const age = new Encrypter()
  for (const [at, recipient] of recipients.entries()) {
    try {
      age.addRecipient(recipient.trim())
    } catch {
      // It is not quoted, since it may be the secret key.
      const which = recipients.length > 1 ? `number ${at + 1} is ` : ''
      const hint = 'give the public key, age1…, that "age-keygen -y KEYFILE" prints'
      throw new EtraceError('invalid_input', `recipient: ${which}not a public key of age`, hint)
    }
  }
  if (recipients.length === 0) age.setPassphrase(passphrase)
  age.setScryptWorkFactor(WORK_FACTOR)
  return (plain: AsyncIterable<Buffer>): Promise<AsyncIterable<Uint8Array>> => age.encrypt(webStream(plain))
}

export interface Keys {
  passphrase?: string
  /** The text of an identity file. */
  identities?: string
}

function decrypterFor({ passphrase, identities = '' }: Keys): Decrypter {
  const age = new Decrypter()
  if (passphrase) age.addPassphrase(passphrase)
  try {
    for (const line of identities.split('\n')) if (/^\s*[^#\s]/.test(line)) age.addIdentity(line.trim())
  } catch {
    throw new EtraceError('invalid_input', 'identity: not a key file of age', 'give the file that age-keygen wrote')
  }
  return age
}

/** Unlocks a file once. The function that it returns gives the plain bytes, as often as it is called. */
export async function decrypted(label: string, stream: () => AsyncIterable<Buffer>, keys: Keys) {
  const refusal = (cause: string, hint: string) =>
    new EtraceError('invalid_input', `paths: ${label} ${cause}; nothing was imported`, hint)
  const damaged = () => refusal('is cut short or damaged', 'copy it again, or use another backup')
  let head: Buffer = Buffer.alloc(0)
  for await (head of stream()) break
  if (!head.subarray(0, 22).includes('age-encryption.org/v1'))
    throw refusal('is not a binary age file', 'if it is armored, open it with "age -d" and import the result')
  const needsPassphrase = head.subarray(0, 40).includes('-> scrypt ')
  if (needsPassphrase && !keys.passphrase)
    throw refusal('needs its passphrase', 'set ETRACE_PASSPHRASE, or import it in a terminal')
  if (!needsPassphrase && !keys.identities)
    throw refusal('is encrypted to a key', 'name the key file with --identity FILE')
  const fileKey = await decrypterFor(keys)
    .decryptHeader(head)
    .catch((error) => {
      if (!/no identity matched/.test(String(error))) throw damaged()
      throw refusal(`does not open with this ${needsPassphrase ? 'passphrase' : 'identity'}`, 'check it, and try again')
    })
  const unlocked = new Decrypter()
  unlocked.addIdentity({ unwrapFileKey: () => fileKey })
  return async function* (): AsyncGenerator<Buffer> {
    try {
      for await (const chunk of await unlocked.decrypt(webStream(stream())))
        yield Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length)
    } catch (error) {
      throw systemCode(error) ? error : damaged()
    }
  }
}
