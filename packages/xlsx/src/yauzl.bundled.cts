import withBuiltins = require('@rowmill/columns/with-builtins');

export = withBuiltins(() => require('yauzl'));
