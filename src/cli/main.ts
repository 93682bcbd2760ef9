import { run } from './program';
import { catchStreamErrors } from './terminal';

catchStreamErrors();
const status = await run(process.argv.slice(2));
process.exitCode ||= status;
