/** Permissions for what nobody but its owner may read. */
export const OWNER_ONLY = { folder: 0o700, file: 0o600 };
