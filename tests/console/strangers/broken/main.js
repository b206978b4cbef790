import { noSuchThing } from "tallyhold/console";
