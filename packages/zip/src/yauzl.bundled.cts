import withBuiltins = require('@rowmill/columns/internal/with-builtins');

export = withBuiltins(() => require('yauzl'));
