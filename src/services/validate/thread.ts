/** The second thread of `validate`. It sifts the notes, then those logs that the first has not come to. */
import { parentPort, workerData } from 'node:worker_threads'
import { type Job, sift } from './sift.ts'

parentPort?.postMessage(sift(workerData as Job))
