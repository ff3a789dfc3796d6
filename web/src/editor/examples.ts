// The listings on offer in the editor. The first shows on a first visit.

import colour from "../../../tapes/examples/colour.bas";
import sound from "../../../tapes/examples/sound.bas";
import catchGame from "../../examples/catch.bas";
import hello from "../../examples/hello.bas";
import maze from "../../examples/maze.bas";
import primes from "../../examples/primes.bas";

export const EXAMPLES = new Map(Object.entries({ hello, catch: catchGame, maze, primes, colour, sound }));
