/** The second thread of `validate`, which the build bundles apart. It answers with the notes that have problems. */
import { parentPort, workerData } from 'node:worker_threads'
import { readIfAny } from '../../store/disk.ts'
import { noteProblems } from './note-problems.ts'

const { root, paths }: { root: string; paths: string[] } = workerData
parentPort?.postMessage(paths.filter((path) => noteProblems(path, readIfAny(`${root}/${path}`)).length > 0))
