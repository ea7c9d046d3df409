/** Set by the build. It is false in the detector, which teams commit, so that the parsers stay out of it. */
declare const WITH_PARSER: boolean;
