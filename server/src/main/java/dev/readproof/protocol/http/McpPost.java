package dev.readproof.protocol.http;

import dev.readproof.protocol.McpService;
import dev.readproof.protocol.Messages;
import dev.readproof.service.Caller;
import dev.readproof.service.Identity;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.MimeTypes;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;

/** Answers one authenticated POST of JSON-RPC, with one JSON body. No state outlives it. */
record McpPost(McpService service, RunningCalls running, CallsInFlight cancellations) {
  private static final int MAX_BODY_BYTES = 2 << 20;
  private static final int MAX_BATCH = 20;
  private static final int MAX_CANCELLATION_BYTES = 1 << 10;

  McpPost(McpService service) {
    this(service, new RunningCalls(), new CallsInFlight(2, 8));
  }

  /** Sets the response's status, and returns its body. */
  ByteBuffer answer(Request request, Response response, Identity identity) throws IOException {
    Messages.Incoming incoming = Messages.read(body(request));
    if (!incoming.surplus().isEmpty()) {
      incoming = Messages.unparsed("the body holds more than one JSON value");
    }
    if (incoming.messages().size() > MAX_BATCH) {
      throw new Rejection(
          HttpStatus.PAYLOAD_TOO_LARGE_413, "A batch holds at most " + MAX_BATCH + " messages.");
    }
    Caller caller = Caller.of(request.getHeaders().get(HttpHeader.USER_AGENT), identity);
    List<JSONRPCResponse> responses = new ArrayList<>();
    int status = HttpStatus.ACCEPTED_202;
    try (HangUpWatch unused = new HangUpWatch(request, response, caller::cancel)) {
      for (JSONRPCMessage message : incoming.messages()) {
        if (message instanceof JSONRPCRequest call) {
          String mismatch = MirroredHeaders.mismatch(request.getHeaders(), call);
          JSONRPCResponse reply =
              mismatch == null
                  ? running.during(
                      identity.subject(),
                      caller,
                      call.id(),
                      () -> Messages.answer(service, call, caller))
                  : Messages.error(call.id(), ErrorCodes.HEADER_MISMATCH, mismatch);
          // Earlier clients take any status but 200 for a broken connection.
          boolean tellsByStatus = mismatch != null || McpService.declaredRevision(call) != null;
          status = tellsByStatus ? status(reply) : HttpStatus.OK_200;
          responses.add(reply);
        } else if (message instanceof JSONRPCResponse malformed) {
          status = HttpStatus.BAD_REQUEST_400;
          responses.add(malformed);
        } else {
          running.cancel(identity.subject(), Messages.cancelledId(message));
        }
      }
    }
    if (responses.isEmpty()) {
      response.setStatus(status);
      return ByteBuffer.allocate(0);
    }
    response.setStatus(incoming.isBatch() ? HttpStatus.OK_200 : status);
    ByteArrayOutputStream body = new ByteArrayOutputStream(512);
    Messages.write(responses, incoming.isBatch(), body);
    return ByteBuffer.wrap(body.toByteArray());
  }

  /** Serves the request if it is one cancellation, and returns whether it was. */
  boolean cancelsOnly(Request request, Response response, String subject) throws IOException {
    if (request.getLength() < 0 || request.getLength() > MAX_CANCELLATION_BYTES) {
      return false;
    }
    // A body that comes slowly holds a thread.
    cancellations.enter(subject);
    try {
      List<JSONRPCMessage> messages = Messages.read(body(request)).messages();
      Object id = messages.size() == 1 ? Messages.cancelledId(messages.get(0)) : null;
      if (id != null) {
        running.cancel(subject, id);
        response.setStatus(HttpStatus.ACCEPTED_202);
      }
      return id != null;
    } finally {
      cancellations.leave(subject);
    }
  }

  private static byte[] body(Request request) throws IOException {
    String type = request.getHeaders().get(HttpHeader.CONTENT_TYPE);
    if (MimeTypes.getBaseType(type) != MimeTypes.Type.APPLICATION_JSON) {
      throw new Rejection(
          HttpStatus.UNSUPPORTED_MEDIA_TYPE_415, "Content-Type must be application/json.");
    }
    if (request.getLength() <= MAX_BODY_BYTES) {
      byte[] body = Request.asInputStream(request).readNBytes(MAX_BODY_BYTES + 1);
      if (body.length <= MAX_BODY_BYTES) {
        return body;
      }
    }
    throw new Rejection(
        HttpStatus.PAYLOAD_TOO_LARGE_413, "The body is over " + (MAX_BODY_BYTES >> 20) + " MB.");
  }

  private static int status(JSONRPCResponse reply) {
    if (reply.error() == null) {
      return HttpStatus.OK_200;
    }
    return switch (reply.error().code()) {
      case ErrorCodes.METHOD_NOT_FOUND -> HttpStatus.NOT_FOUND_404;
      case ErrorCodes.INTERNAL_ERROR -> HttpStatus.OK_200;
      default -> HttpStatus.BAD_REQUEST_400;
    };
  }
}
