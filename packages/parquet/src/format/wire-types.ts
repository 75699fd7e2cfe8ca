// The kinds of value in Thrift's compact protocol. A boolean field has its value in its kind.
export const [STOP, TRUE, FALSE, BYTE, I16, I32, I64, DOUBLE, BINARY, LIST, SET, MAP, STRUCT, UUID] =
  Array(14).keys();
